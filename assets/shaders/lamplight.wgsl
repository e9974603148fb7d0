// Lights a surface as an eye that is used to a headlamp sees it.
#define_import_path underhush::lamplight

#import bevy_pbr::{
    mesh_view_bindings::view,
    pbr_functions::{apply_pbr_lighting, main_pass_post_lighting_processing},
    pbr_types::{PbrInput, STANDARD_MATERIAL_FLAGS_FOG_ENABLED_BIT},
}

// By the inverse square, a lamp that reaches across a hall burns out the wall at arm's length.
// An eye adapts to that and a screen cannot, so nearer surfaces than this are dimmed.
const ADAPTED_METRES: f32 = 12.0;
const ADAPTATION: f32 = 1.7;

// Light from beside the eye flattens relief, and a little more contrast brings it back.
const CONTRAST: f32 = 0.16;
const MIDDLE_GREY: f32 = 0.06;

fn shade(surface: PbrInput, glow: vec3<f32>) -> vec4<f32> {
    var input = surface;
    input.material.flags |= STANDARD_MATERIAL_FLAGS_FOG_ENABLED_BIT;
    let metres = distance(input.world_position.xyz, view.world_position);
    let adapted = pow(min(metres / ADAPTED_METRES, 1.0), ADAPTATION);
    let lit = apply_pbr_lighting(input).rgb * adapted;
    let stark = lit * pow(max(dot(lit, vec3(1.0 / 3.0)) / MIDDLE_GREY, 1e-4), CONTRAST);
    return main_pass_post_lighting_processing(input, vec4(stark + glow, 1.0));
}
