#include "platforms.h"

static uint32_t words_for(uint32_t platforms) {
    return (platforms + 63) / 64;
}

vxs_status vxsi_reserve_platforms(struct platforms *platforms, struct memory *memory, uint32_t count) {
    REQUIRE(count <= VXS_MAX_PLATFORMS, VXS_TOO_MANY_PLATFORMS);
    TRY(vxsi_reserve_rows(&platforms->list, memory, sizeof(struct platform), count));
    return vxsi_reserve_rows(&platforms->slabs, memory, sizeof(struct slab_word), words_for(count));
}

void vxsi_free_platforms(struct platforms *platforms, struct memory *memory) {
    vxsi_free_rows(&platforms->list, memory, sizeof(struct platform));
    vxsi_free_rows(&platforms->slabs, memory, sizeof(struct slab_word));
}

static NEVER_INLINE void mark_slabs(uint64_t *slabs, double min, double max, uint64_t bit) {
    for (int32_t slab = slab_of(min - SLAB_OVERLAP - MARGIN); slab <= slab_of(max + MARGIN); slab++)
        slabs[(uint32_t)slab % SLABS] |= bit;
}

NEVER_INLINE void vxsi_index_platforms(struct platforms *platforms) {
    struct slab_word *words = platforms->slabs.rows;
    platforms->slabs.count = words_for(platforms->list.count);
    for (uint32_t i = 0; i < platforms->list.count; i++) {
        if (i % 64 == 0)
            memset(&words[i / 64], 0, sizeof *words);
        struct platform *platform = (struct platform *)platforms->list.rows + i;
        platform->swept = box_around(platform->before, platform->box);
        mark_slabs(words[i / 64].across_x, platform->swept.min.x, platform->swept.max.x,
                   (uint64_t)1 << i % 64);
        mark_slabs(words[i / 64].across_z, platform->swept.min.z, platform->swept.max.z,
                   (uint64_t)1 << i % 64);
    }
}

ALWAYS_INLINE uint64_t platforms_across(const uint64_t *slabs, double min, double max) {
    uint32_t first = (uint32_t)slab_of(min);
    uint32_t more = (uint32_t)slab_of(max) - first;
    uint64_t found = slabs[first % SLABS] | slabs[(first + more) % SLABS];
    for (uint32_t i = 1; i < more && i < SLABS; i++)
        found |= slabs[(first + i) % SLABS];
    return found;
}

NEVER_INLINE const struct platform *vxsi_next_platform(struct platform_search *search) {
    const vxs_box *region = &search->region;
    for (;;) {
        while (search->left) {
            const struct platform *platform = (const struct platform *)search->platforms->list.rows +
                                              (size_t)64 * (search->next_word - 1) + lowest_bit(search->left);
            search->left &= search->left - 1;
            vxs_box reach = box_grown(platform->swept, MARGIN);
            if (boxes_overlap(region, &reach))
                return platform;
        }
        if (search->next_word == search->platforms->slabs.count)
            return NULL;
        const struct slab_word *word =
            (const struct slab_word *)search->platforms->slabs.rows + search->next_word++;
        search->left = platforms_across(word->across_x, region->min.x, region->max.x) &
                       platforms_across(word->across_z, region->min.z, region->max.z);
    }
}

NEVER_INLINE bool vxsi_any_platform_near(const struct platforms *platforms, const vxs_box *region) {
    if (is_far_from_platforms(platforms, region))
        return false;
    struct platform_search search = platforms_near(platforms, *region);
    return vxsi_next_platform(&search);
}
