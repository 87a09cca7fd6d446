// The public header serves C++ too: it compiles without a warning, and its functions link.
#include <voxstep.h>

int main() {
    vxs_world_def def = vxs_default_world_def();
    vxs_world *world = nullptr;
    vxs_world_info info{};
    bool works = vxs_world_create(&def, &world) == VXS_OK && vxs_step(world, 3) == VXS_OK &&
                 vxs_get_info(world, &info) == VXS_OK && info.tick == 3;
    vxs_world_dispose(world);
    return works ? 0 : 1;
}
