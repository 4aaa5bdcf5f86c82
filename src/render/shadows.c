#include "render/shadows.h"

#include "render/programs.h"

enum { MOST_CASTERS_TILED = 2000 };

typedef struct Casting {
    const Frame *frame;
    const Cascade *cascade;
    int size;
} Casting;

bool shadows_create(Shadows *shadows, int size, Error *error) {
    shadows->size = size;
    glGenTextures(1, &shadows->maps);
    glActiveTexture(GL_TEXTURE0 + UNIT_SHADOWS);
    glBindTexture(GL_TEXTURE_2D_ARRAY, shadows->maps);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_DEPTH_COMPONENT16, size, size, CASCADE_COUNT, 0,
                 GL_DEPTH_COMPONENT, GL_UNSIGNED_SHORT, NULL);
    glGenFramebuffers(1, &shadows->framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, shadows->framebuffer);
    glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, shadows->maps, 0, 0);
    glDrawBuffer(GL_NONE);
    glReadBuffer(GL_NONE);
    bool complete = glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    return complete || error_set(error, "OpenGL could not make the shadow maps");
}

void shadows_destroy(Shadows *shadows) {
    glDeleteFramebuffers(1, &shadows->framebuffer);
    glDeleteTextures(1, &shadows->maps);
}

/* The smallest sphere round a stretch of the view, which does not change as the camera turns. */
static Cascade fit(const Frame *frame, double near, double far, int size) {
    double spread = frame->tan_x * frame->tan_x + frame->tan_y * frame->tan_y;
    double depth = fmin(far, (near + far) / 2 * (1 + spread));
    double radius = 1.01 * sqrt((far - depth) * (far - depth) + far * far * spread);
    double texel = 2 * radius / size;
    Vec3 eye = axes_measure(&frame->light, frame->eye);
    Vec3 centre = vec3_add(eye, axes_measure(&frame->light, vec3_scale(frame->camera.forward, depth)));
    centre.x = round(centre.x / texel) * texel;
    centre.y = round(centre.y / texel) * texel;
    return (Cascade){near, far, vec3_sub(centre, eye), radius};
}

static bool is_caster(const Placed *placed) {
    return placed->instance.color.a >= 0.5F;
}

/* How far sunlight travels from a point before it meets the ground. */
static double reach(const Frame *frame, Vec3 point) {
    return (point.y + frame->eye.y) / -frame->light.forward.y;
}

static bool casts_into(const Placed *placed, const void *context) {
    const Casting *casting = context;
    const Frame *frame = casting->frame;
    const Cascade *cascade = casting->cascade;
    Vec3 offset = vec3_sub(axes_measure(&frame->light, placed->centre), cascade->centre);
    double limit = cascade->radius + placed->radius;
    double texel = 2 * cascade->radius / casting->size;
    if (!is_caster(placed) || fabs(offset.x) > limit || fabs(offset.y) > limit || offset.z > limit ||
        placed->radius < texel / 4)
        return false;
    double length = frame->ground ? fmax(0, reach(frame, placed->centre)) : limit - offset.z;
    double end = placed->depth + length * vec3_dot(frame->light.forward, frame->camera.forward);
    double margin = (placed->radius + 3 * texel) / -frame->light.forward.y;
    return fmax(placed->depth, end) + margin > cascade->near &&
           fmin(placed->depth, end) - margin < cascade->far;
}

static void mark_ground(const Placed *placed, const Frame *frame, float margin, Tiles *on_ground) {
    Vec3 corners[BOX_CORNERS];
    solids_corners(placed, corners);
    for (int i = 0; i < BOX_CORNERS; i++)
        corners[i] = axes_measure(
            &frame->camera, vec3_add_scaled(corners[i], frame->light.forward, reach(frame, corners[i])));
    tiles_mark_hull(on_ground, frame, corners, margin);
}

void shadows_plan(const Shadows *shadows, const Solids *solids, Frame *frame, Tiles *on_ground) {
    for (int i = 0; i < CASCADE_COUNT; i++) {
        Cascade *cascade = &frame->cascades[i];
        *cascade = fit(frame, frame_slice(i).near, frame_slice(i + 1).near, shadows->size);
        Casting casting = {frame, cascade, shadows->size};
        for (int j = 0; j < solids->placed.count && !cascade->used; j++)
            cascade->used = casts_into(&solids->placed.at[j], &casting);
    }
    if (!frame->ground)
        return;
    if (solids->placed.count > MOST_CASTERS_TILED) {
        tiles_mark_all(on_ground);
        return;
    }
    /* The filter's reach on screen, where a cascade begins and its texels look largest. */
    float margin =
        6 * hypotf((float)frame->surface.width, (float)frame->surface.height) / (float)shadows->size;
    for (int i = 0; i < solids->placed.count; i++)
        if (is_caster(&solids->placed.at[i]))
            mark_ground(&solids->placed.at[i], frame, margin, on_ground);
}

void shadows_draw(const Shadows *shadows, Solids *solids, Frame *frame) {
    glBindFramebuffer(GL_FRAMEBUFFER, shadows->framebuffer);
    glViewport(0, 0, shadows->size, shadows->size);
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_DEPTH_CLAMP); /* keeps casters that are sunward of the cascade */
    for (int i = 0; i < CASCADE_COUNT; i++) {
        if (!frame->cascades[i].used)
            continue;
        glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, shadows->maps, 0, i);
        glClear(GL_DEPTH_BUFFER_BIT);
        frame_use_slice(frame, PROGRAM_CASTER, i);
        if (solids_select(solids, casts_into, &(Casting){frame, &frame->cascades[i], shadows->size}))
            solids_draw_shapes(solids, frame, PROGRAM_CASTER, 1);
    }
    glDisable(GL_DEPTH_CLAMP);
    glDisable(GL_DEPTH_TEST);
}

void shadows_draw_on_ground(const Tiles *on_ground, const Stream *stream, Frame *frame) {
    glEnable(GL_CLIP_DISTANCE0);
    glEnable(GL_CLIP_DISTANCE1);
    for (int i = 0; i < CASCADE_COUNT; i++) {
        if (frame->cascades[i].used) {
            frame_use_slice(frame, PROGRAM_GROUND_SHADOW, i);
            tiles_draw(on_ground, stream, frame);
        }
    }
    glDisable(GL_CLIP_DISTANCE0);
    glDisable(GL_CLIP_DISTANCE1);
}
