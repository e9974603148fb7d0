// A level surface of water: it ripples, mirrors what is on screen, and shows its bed through itself.

#import bevy_pbr::{
    forward_io::VertexOutput,
    mesh_view_bindings::{globals, view, view_transmission_sampler, view_transmission_texture},
    pbr_fragment::pbr_input_from_vertex_output,
    view_transformations::{depth_ndc_to_view_z, frag_coord_to_uv, ndc_to_uv, position_world_to_ndc, view_z_to_depth_ndc},
}
#ifdef DEPTH_PREPASS
#import bevy_pbr::prepass_utils::prepass_depth
#endif
#import underhush::lamplight::shade
#import underhush::noise::noise

const STIRS: u32 = 12u;

// Where something broke the surface, and when.
@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> stirs: array<vec4<f32>, STIRS>;

// The share of each colour that a metre of it takes, as an exponent.
const ABSORPTION: vec3<f32> = vec3(0.95, 0.3, 0.27);
// What it throws back of the lamp where it is deep.
const SILT: vec3<f32> = vec3(0.02, 0.1, 0.1);
// It marks where the water meets the rock.
const SCUM: vec3<f32> = vec3(0.2, 0.24, 0.22);
// From below, or the dark roof would be a hole in it.
const UNDERSIDE: vec3<f32> = vec3(0.001, 0.008, 0.01);
const SHIMMER: vec3<f32> = vec3(0.012, 0.075, 0.08);
const RING_SPEED: f32 = 1.1;
const RING_SECONDS: f32 = 3.5;
const DRIP_METRES: f32 = 3.1;
const DRIP_SECONDS: f32 = 7.0;
// With no depths to read, the bed and the mirrored wall are taken to be this far on.
const GUESSED_BED: f32 = 1.3;
const GUESSED_WALL: f32 = 4.0;
const HANDS_METRES: f32 = 0.3;

// The slope of rings that have spread for `age` seconds, at `offset` from their middle.
fn rings(offset: vec2<f32>, age: f32) -> vec2<f32> {
    let metres = length(offset);
    let behind = age * RING_SPEED - metres;
    let strength = saturate(1.0 - age / RING_SECONDS) * smoothstep(0.0, 0.1, behind) * exp(-2.2 * max(behind, 0.0));
    return offset / max(metres, 1e-3) * cos(behind * 24.0) * strength;
}

fn swell(at: vec2<f32>) -> f32 {
    let time = globals.time;
    return 0.06 * noise(vec3(at * 0.9, time * 0.35)) + 0.012 * noise(vec3(at * 3.7 + time * 0.2, time * 0.8));
}

fn slope(at: vec3<f32>) -> vec2<f32> {
    const STEP: f32 = 0.04;
    var tilt = (vec2(swell(at.xz + vec2(STEP, 0.0)), swell(at.xz + vec2(0.0, STEP))) - swell(at.xz)) / STEP * 0.55;
    for (var i = 0u; i < STIRS; i++) {
        let offset = at - stirs[i].xyz;
        tilt += 0.22 * rings(offset.xz, globals.time - stirs[i].w) * step(abs(offset.y), 1.0);
    }
    // One drip falls in each square, again and again.
    let square = floor(at.xz / DRIP_METRES);
    let luck = vec3(noise(vec3(square, 0.0)), noise(vec3(square, 1.0)), noise(vec3(square, 2.0)));
    let offset = at.xz - (square + 0.35 + 0.3 * luck.xy) * DRIP_METRES;
    let age = fract(globals.time / DRIP_SECONDS + luck.z) * DRIP_SECONDS;
    return tilt + 0.1 * rings(offset, age) * (1.0 - smoothstep(0.15, 0.35, length(offset) / DRIP_METRES));
}

fn seen_at(uv: vec2<f32>) -> vec3<f32> {
    return textureSampleLevel(view_transmission_texture, view_transmission_sampler, uv, 0.0).rgb;
}

#ifdef DEPTH_PREPASS
// How far along the view's axis whatever is drawn at `uv` lies behind a point of that depth.
fn clearance(uv: vec2<f32>, depth: f32) -> f32 {
    let pixel = clamp(uv * view.viewport.zw, vec2(0.0), view.viewport.zw - 1.0);
    return depth_ndc_to_view_z(depth) - depth_ndc_to_view_z(max(prepass_depth(vec4(pixel, 0.0, 0.0), 0u), 1e-6));
}
#endif

// What is held is drawn nearer than any rock can be, and must not be mirrored. This is the nearest
// place to the left of it.
fn past_the_hands(start: vec2<f32>) -> vec2<f32> {
    var uv = start;
#ifdef DEPTH_PREPASS
    for (var i = 0; i < 12 && clearance(uv, view_z_to_depth_ndc(-HANDS_METRES)) < 0.0; i++) {
        uv.x -= 0.014;
    }
#endif
    return uv;
}

#ifdef DEPTH_PREPASS
fn clearance_of(point: vec3<f32>) -> f32 {
    return clearance(past_the_hands(ndc_to_uv(point.xy)), point.z);
}
#endif

// How far a ray goes before it passes behind what is on screen.
fn reach(start: vec3<f32>, way: vec3<f32>) -> f32 {
    // A far lake mirrors hills, which lie farther on than the wall of any cave.
    let scale = max(1.0, distance(start, view.world_position) / 10.0);
#ifdef DEPTH_PREPASS
    var span = vec2(0.0, 0.15 * scale);
    for (var i = 0; i < 24; i++) {
        let point = position_world_to_ndc(start + way * span.y);
        if clearance_of(point) < 0.0 {
            break;
        }
        span = vec2(span.y, span.y * 1.2 + 0.1 * scale);
    }
    for (var i = 0; i < 5; i++) {
        let middle = 0.5 * (span.x + span.y);
        let point = position_world_to_ndc(start + way * middle);
        span = select(vec2(middle, span.y), vec2(span.x, middle), clearance_of(point) < 0.0);
    }
    return span.y;
#else
    return GUESSED_WALL * scale * scale;
#endif
}

fn mirrored(start: vec3<f32>, way: vec3<f32>) -> vec3<f32> {
    let point = position_world_to_ndc(start + way * reach(start, way));
    let on_screen = 1.0 - smoothstep(vec2(0.9), vec2(1.1), abs(point.xy));
    var trust = on_screen.x * on_screen.y * step(0.0, point.z);
#ifdef DEPTH_PREPASS
    // A ray that has only gone behind something near has hit nothing.
    trust *= smoothstep(-2.5, -1.0, clearance_of(point));
#endif
    return seen_at(past_the_hands(ndc_to_uv(point.xy))) * trust;
}

@fragment
fn fragment(in: VertexOutput, @builtin(front_facing) is_above: bool) -> @location(0) vec4<f32> {
    let at = in.world_position.xyz;
    let metres_off = distance(at, view.world_position);
    // Far ripples are finer than a pixel, and would only sparkle.
    let tilt = slope(at) / (1.0 + 0.06 * metres_off);
    var surface = pbr_input_from_vertex_output(in, true, false);
    surface.N = normalize(vec3(-tilt.x, 1.0, -tilt.y)) * select(-1.0, 1.0, is_above);

    let straight = frag_coord_to_uv(in.position.xy);
#ifdef DEPTH_PREPASS
    let bent = straight + tilt * 0.6 * saturate(clearance(straight, in.position.z)) / (1.0 + metres_off);
    let uv = select(straight, bent, clearance(bent, in.position.z) > 0.0);
    let through = max(clearance(uv, in.position.z), 0.0);
#else
    let uv = straight + tilt * 0.3 / (1.0 + metres_off);
    let through = GUESSED_BED;
#endif
    let clear = exp(-ABSORPTION * select(0.0, through + 0.15, is_above));

    // Truer water mirrors less, but a lamp at the eye leaves it little to mirror.
    let grazing = 1.0 - saturate(dot(surface.N, surface.V));
    let mirror = select(smoothstep(0.3, 0.6, grazing), 0.12 + 0.88 * pow(grazing, 2.2), is_above);
    let scum = (1.0 - smoothstep(0.0, 0.1 + 0.25 * noise(at * 3.0), through)) * noise(at * 14.0);
    surface.material.base_color = vec4(SILT * (1.0 - clear.g) * (1.0 - mirror) + SCUM * scum, 1.0);
    surface.material.perceptual_roughness = 0.14;
    // From below, its own shade is only the murk, which all that is on screen already has.
    let own = shade(surface, vec3(0.0)).rgb;
    // What lies under a swimmer is off the screen, and would be mirrored in rags.
    var reflected = own + SHIMMER * exp(-70.0 * abs(dot(tilt, vec2(0.7))) - 0.2 * metres_off);
    if is_above {
        reflected = mirrored(at, reflect(-surface.V, surface.N));
    }
    let seen = mix(seen_at(uv) * clear, reflected, mirror);
    return vec4(select(max(seen, own + UNDERSIDE), seen + own, is_above), 1.0);
}
