/* Sorting without the C library's qsort, which may allocate. */
#ifndef VXS_SORT_H
#define VXS_SORT_H

#include "base.h"

typedef bool comes_before_fn(const void *a, const void *b);

/* For items of up to 256 bytes. Equal ones end in any order. */
void vxsi_sort(void *items, uint32_t count, size_t size, comes_before_fn *comes_before);
/* For items that start with an id. */
bool vxsi_has_lower_id(const void *a, const void *b);
void vxsi_sort_ids(vxs_body_id *ids, uint32_t count);

#endif
