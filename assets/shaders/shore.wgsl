// What standing water does to the rock about it: a tide line, rippling light, and glow-worms overhead.
#define_import_path underhush::shore

#import bevy_pbr::mesh_view_bindings::{globals, view}
#import underhush::noise::noise

const CORNERS: u32 = 32u;

// Each pool's lowest and highest corners. Past the last, `w` is 0.
@group(#{MATERIAL_BIND_GROUP}) @binding(2) var<uniform> pools: array<vec4<f32>, CORNERS>;

// Glow-worms live over water that is at least this wide.
const LAKE_METRES: f32 = 7.0;
const WORMS_PER_METRE: f32 = 5.0;
const WORM_RADIUS: f32 = 0.012;
const WORM_GLOW: vec3<f32> = vec3(0.25, 2.2, 2.6);

struct Shore {
    // From 1 over a pool to 0 a few paces from any.
    nearness: f32,
    // Metres above its surface.
    height: f32,
    is_lake: bool,
}

fn shore_at(at: vec3<f32>) -> Shore {
    var shore = Shore(0.0, 0.0, false);
    for (var i = 0u; i < CORNERS && pools[i].w > 0.0; i += 2u) {
        let low = pools[i].xyz;
        let high = pools[i + 1u].xyz;
        let nearest = clamp(at, low, high + vec3(0.0, 14.0, 0.0));
        let nearness = 1.0 - smoothstep(0.0, 3.0, distance(at, nearest));
        if nearness > shore.nearness {
            shore = Shore(nearness, at.y - high.y, min(high.x - low.x, high.z - low.z) > LAKE_METRES);
        }
    }
    return shore;
}

// From 0 to 1.
fn tide_line(shore: Shore, roughness: f32) -> f32 {
    return step(0.97, shore.nearness) * (1.0 - smoothstep(0.1, 0.5, abs(shore.height) - 0.3 * roughness));
}

// What the lamp is multiplied by, where ripples gather it into a moving net.
fn caustics(shore: Shore, at: vec3<f32>) -> f32 {
    let strength = shore.nearness * select(0.55 * exp(-0.35 * shore.height), 1.0, shore.height < 0.0);
    if strength < 0.02 {
        return 1.0;
    }
    let time = globals.time;
    let place = at * vec3(1.7, 2.6, 1.7) + 0.7 * noise(at * 1.3 + time * 0.3);
    let first = noise(place + vec3(0.0, time * 0.7, 0.0));
    let second = noise(place.zyx * 1.6 - vec3(0.0, time * 0.9, 0.0));
    let threads = exp(-22.0 * abs(vec2(first, second) - 0.5));
    return 1.0 + strength * (1.5 * (threads.x + 0.6 * threads.y + 2.0 * threads.x * threads.y) - 0.45);
}

fn glow_worms(shore: Shore, at: vec3<f32>, normal: vec3<f32>) -> vec3<f32> {
    let roof = shore.nearness * smoothstep(1.5, 3.0, shore.height) * smoothstep(-0.1, 0.3, -normal.y);
    if !shore.is_lake || roof <= 0.0 {
        return vec3(0.0);
    }
    let colony = roof * smoothstep(0.42, 0.75, 0.7 * noise(at * 0.4) + 0.3 * noise(at * 1.3));
    let cell = floor(at * WORMS_PER_METRE);
    let luck = vec3(noise(cell), noise(cell + 17.0), noise(cell + 41.0));
    let offset = at - (cell + 0.25 + 0.5 * luck) / WORMS_PER_METRE;
    let to_eye = view.world_position - at;
    // One that is finer than a pixel is drawn wider and fainter, or it would sparkle.
    let pixel = 2.0 * length(to_eye) / (view.viewport.w * view.clip_from_view[1][1]);
    let radius = clamp(pixel, WORM_RADIUS, 0.25 / WORMS_PER_METRE);
    let bead = (1.0 - smoothstep(0.0, radius, length(cross(offset, normalize(to_eye))))) * WORM_RADIUS / radius;
    let breath = 0.7 + 0.3 * sin(globals.time * 0.6 + 40.0 * luck.x);
    return WORM_GLOW * (bead * breath * step(noise(cell + 73.0), colony * 0.8) + 0.0022 * colony);
}
