/*
 * A structure's fields as numbers. Each list of X(type, name, default, min, max) becomes a table, from which
 * defaults, checks, hashes and stored forms follow. A vector counts as three numbers.
 */
#ifndef VXS_BASE_FIELDS_H
#define VXS_BASE_FIELDS_H

#include "base.h"

enum field_type { DOUBLE_FIELD, WHOLE_FIELD, BOOL_FIELD, U8_FIELD, U16_FIELD, U32_FIELD, I32_FIELD };

struct field {
    double fallback, min, max;
    uint16_t offset;
    uint8_t type;
};

struct fields {
    const struct field *list;
    uint32_t count;
};

/* Makes the table's lines from a list. OWNER must be defined as the structure. */
#define DESCRIBE(type, name, ...) DESCRIBE_##type(offsetof(OWNER, name), __VA_ARGS__)
#define DESCRIBE_double(offset, ...) {__VA_ARGS__, offset, DOUBLE_FIELD},
#define DESCRIBE_vxs_whole(offset, ...) {__VA_ARGS__, offset, WHOLE_FIELD},
#define DESCRIBE_bool(offset, ...) {__VA_ARGS__, offset, BOOL_FIELD},
#define DESCRIBE_uint8_t(offset, ...) {__VA_ARGS__, offset, U8_FIELD},
#define DESCRIBE_uint16_t(offset, ...) {__VA_ARGS__, offset, U16_FIELD},
#define DESCRIBE_uint32_t(offset, ...) {__VA_ARGS__, offset, U32_FIELD},
#define DESCRIBE_int32_t(offset, ...) {__VA_ARGS__, offset, I32_FIELD},
#define DESCRIBE_vxs_vec3(offset, ...)                                                                       \
    DESCRIBE_double(offset, __VA_ARGS__) DESCRIBE_double((offset) + 8, __VA_ARGS__)                          \
        DESCRIBE_double((offset) + 16, __VA_ARGS__)
#define FIELDS_OF(list)                                                                                      \
    { list, COUNT_OF(list) }

double vxsi_get_field(const struct field *field, const void *owner);
/* The value must fit. */
void vxsi_set_field(const struct field *field, void *owner, double value);
bool vxsi_fits_field(const struct field *field, double value);
void vxsi_reset_fields(struct fields fields, void *owner);
/* The place of the first that is outside its range, or -1. */
int32_t vxsi_first_bad_field(struct fields fields, const void *owner);

#endif
