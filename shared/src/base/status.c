#include "base.h"

const char *vxs_status_message(vxs_status status) {
#define MESSAGE(name, message) (message),
    static const char *const messages[] = {VXS_STATUSES(MESSAGE)};
#undef MESSAGE
    return (unsigned)status < VXS_STATUS_COUNT ? messages[status] : "unknown status";
}

#define TEXT(major, minor, patch) #major "." #minor "." #patch
#define VERSION_TEXT(major, minor, patch) TEXT(major, minor, patch)

const char *vxs_version(void) {
    return VERSION_TEXT(VXS_VERSION_MAJOR, VXS_VERSION_MINOR, VXS_VERSION_PATCH);
}
