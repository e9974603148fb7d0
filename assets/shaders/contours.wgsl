// The echo map: floors and far walls, with a line at each metre of height.

#import bevy_pbr::{forward_io::VertexOutput, mesh_view_bindings::view}

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> eye: vec4<f32>;

// What lies above and below is dimmer as well, so that nothing is told by colour alone.
const LEVEL: vec3<f32> = vec3(0.25, 0.62, 0.78);
const ABOVE: vec3<f32> = vec3(0.42, 0.24, 0.09);
const BELOW: vec3<f32> = vec3(0.06, 0.09, 0.34);

@fragment
fn fragment(in: VertexOutput) -> @location(0) vec4<f32> {
    let at = in.world_position.xyz;
    let normal = normalize(in.world_normal);
    let rise = at.y - eye.y;
    let ink = mix(mix(LEVEL, ABOVE, smoothstep(2.0, 12.0, rise)), BELOW, smoothstep(3.0, 16.0, -rise));

    let pixel = max(fwidth(at.y), 1e-3);
    // Lines that would crowd together, far off, fade out.
    let line = (1.0 - smoothstep(0.0, 1.1, abs(fract(at.y + 0.37) - 0.5) / pixel)) * (1.0 - smoothstep(0.15, 0.45, pixel));
    let floor = smoothstep(0.55, 0.9, normal.y);
    let rim = pow(1.0 - saturate(dot(normal, normalize(view.world_position - at))), 3.0);
    let lit = 0.7 + 0.3 * dot(normal, vec3(0.6, 0.5, 0.6));
    return vec4(ink * (mix(0.015, 0.11, floor) * lit + 0.35 * rim + 0.5 * line * (1.0 - 0.6 * floor)), 1.0);
}
