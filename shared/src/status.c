#include "base.h"

const char *vxs_status_message(vxs_status status) {
#define MESSAGE(name, message) (message),
    static const char *const messages[] = {VXS_STATUSES(MESSAGE)};
#undef MESSAGE
    return (unsigned)status < VXS_STATUS_COUNT ? messages[status] : "unknown status";
}
