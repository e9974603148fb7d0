// A flame: white where the eye looks through most of it, and fading through red at its edges.

#import bevy_pbr::{
    forward_io::VertexOutput,
    mesh_view_bindings::{globals, view},
}
#import underhush::noise::noise

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> glow: vec4<f32>;

@fragment
fn fragment(in: VertexOutput) -> @location(0) vec4<f32> {
    let at = in.world_position.xyz;
    let chord = saturate(dot(normalize(in.world_normal), normalize(view.world_position - at)));
    let licks = noise(at * vec3(22.0, 8.0, 22.0) - vec3(0.0, 9.0 * globals.time, 0.0));
    let heat = saturate(chord * (0.45 + 0.55 * in.color.a) * (0.6 + 0.8 * licks));
    // Blue goes first as it cools, and red last.
    return vec4(glow.rgb * pow(vec3(heat), vec3(2.2, 3.4, 5.0)), 0.0);
}
