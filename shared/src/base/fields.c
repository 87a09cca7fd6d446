#include "fields.h"

double vxsi_get_field(const struct field *field, const void *owner) {
    const void *at = (const uint8_t *)owner + field->offset;
    switch (field->type) {
    case BOOL_FIELD:
    case U8_FIELD:
        return *(const uint8_t *)at;
    case U16_FIELD:
        return *(const uint16_t *)at;
    case U32_FIELD:
        return *(const uint32_t *)at;
    case I32_FIELD:
        return *(const int32_t *)at;
    default:
        return *(const double *)at;
    }
}

void vxsi_set_field(const struct field *field, void *owner, double value) {
    void *at = (uint8_t *)owner + field->offset;
    switch (field->type) {
    case BOOL_FIELD:
    case U8_FIELD:
        *(uint8_t *)at = (uint8_t)value;
        break;
    case U16_FIELD:
        *(uint16_t *)at = (uint16_t)value;
        break;
    case U32_FIELD:
    case I32_FIELD:
        *(uint32_t *)at = (uint32_t)(int64_t)value;
        break;
    default:
        *(double *)at = value;
    }
}

bool vxsi_fits_field(const struct field *field, double value) {
    return within(value, field->min, field->max) &&
           (field->type == DOUBLE_FIELD || (double)(int64_t)value == value);
}

void vxsi_reset_fields(struct fields fields, void *owner) {
    for (uint32_t i = 0; i < fields.count; i++)
        vxsi_set_field(&fields.list[i], owner, fields.list[i].fallback);
}

int32_t vxsi_first_bad_field(struct fields fields, const void *owner) {
    for (uint32_t i = 0; i < fields.count; i++)
        if (!vxsi_fits_field(&fields.list[i], vxsi_get_field(&fields.list[i], owner)))
            return (int32_t)i;
    return -1;
}
