// Dust in a column of daylight, drawn on the near side of a cylinder.

#import bevy_pbr::{
    forward_io::VertexOutput,
    mesh_view_bindings::{globals, view},
}
#import underhush::noise::noise

// The middle of its foot, and its height.
@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> foot: vec4<f32>;

const GLOW: vec3<f32> = vec3(0.034, 0.058, 0.095);
const USUAL_EXPOSURE: f32 = 0.001;

@fragment
fn fragment(in: VertexOutput) -> @location(0) vec4<f32> {
    let at = in.world_position.xyz;
    let to_eye = view.world_position - at;
    // How much of the column's width the line of sight crosses.
    let chord = saturate(dot(normalize(in.world_normal.xz), normalize(to_eye.xz)));
    let rise = at.y - foot.y;
    let drift = globals.time * 0.06;
    let rays = noise(vec3(at.x * 2.6 + drift, rise * 0.07, at.z * 2.6 - drift));
    let dust = noise(at * 0.7 + vec3(0.0, 3.0 * drift, 0.0));
    let along = smoothstep(0.0, 6.0, rise) * (1.0 - smoothstep(0.7 * foot.w, foot.w, rise));
    let seen = smoothstep(0.5, 3.0, length(to_eye)) * (1.0 - smoothstep(25.0, 36.0, length(to_eye)));
    let strength = chord * chord * (0.25 + 1.6 * rays * rays) * (0.6 + 0.8 * dust) * along * seen;
    return vec4(GLOW * strength * view.exposure / USUAL_EXPOSURE, 0.0);
}
