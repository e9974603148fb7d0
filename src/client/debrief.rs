//! The debrief: everyone's route on a survey of the cave, and what gave each victim away.

use bevy::{
    asset::RenderAssetUsages,
    prelude::*,
    render::render_resource::{Extent3d, TextureDimension, TextureFormat},
    tasks::{AsyncComputeTaskPool, Task, futures::check_ready},
};
use underhush_cave::{Field, generate::Layout, map};

use super::{
    theme::{self, Theme, unit},
    words,
};
use crate::{
    protocol::{Catch, Debrief, Member, Seat},
    sim::{Cave, OwnSeat, Terrain},
};

const ITS_TRAIL: [u8; 3] = [120, 22, 24];
const KEY: [(&str, Color, &str); 4] = [
    ("■", Color::WHITE, "lift"),
    ("◆", Color::srgb(0.6, 0.85, 0.9), "stone"),
    ("○", Color::srgb(0.75, 0.4, 0.35), "Listener's lair"),
    (
        "━",
        Color::srgb_u8(ITS_TRAIL[0], ITS_TRAIL[1], ITS_TRAIL[2]),
        "its trail",
    ),
];
/// The latest are listed, if there were more.
const MOST_LISTED: usize = 6;
/// The side of the map, in units.
const SIDE: f32 = 68.0;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(fill).add_systems(Update, show_map);
}

/// Spawn one to have it filled with a debrief of the cave that is loaded.
#[derive(Component)]
#[require(Node { flex_direction: FlexDirection::Column, row_gap: unit(0.4), ..default() })]
pub(super) struct DebriefPanel(pub Debrief);

/// On the map, until its picture is there.
#[derive(Component)]
pub(super) struct Drawing(Task<map::Picture>);

fn fill(
    add: On<Add, DebriefPanel>,
    theme: Res<Theme>,
    own: Res<OwnSeat>,
    cave: Res<Cave>,
    terrain: Res<Terrain>,
    members: Query<&Member>,
    panels: Query<&DebriefPanel>,
    mut commands: Commands,
) -> Result {
    let debrief = &panels.get(add.entity)?.0;
    let name = |seat: Seat| match members.iter().find(|member| member.seat == seat) {
        _ if seat == **own => "You".into(),
        Some(member) => member.name.clone(),
        None => Member::named(seat, "").name,
    };
    let (field, layout, record) = (terrain.field.clone(), Layout::clone(&cave), debrief.clone());
    let drawing =
        Drawing(AsyncComputeTaskPool::get().spawn(async move { draw(&field, &layout, &record) }));
    let extent = terrain.field.size().xz().as_vec2() * underhush_cave::CELL;
    let listed = || {
        (1..)
            .zip(&debrief.catches)
            .skip(debrief.catches.len().saturating_sub(MOST_LISTED))
    };

    commands.entity(add.entity).with_children(|panel| {
        let size = extent / extent.max_element() * SIDE;
        panel
            .spawn((
                drawing,
                Node {
                    width: unit(size.x),
                    height: unit(size.y),
                    ..default()
                },
            ))
            .with_children(|map| {
                for (number, catch) in listed() {
                    let at = 100.0 * catch.at.xz() / extent;
                    let place = Node {
                        position_type: PositionType::Absolute,
                        left: percent(at.x + 1.2),
                        top: percent(at.y - 4.0),
                        ..default()
                    };
                    map.spawn((theme.small(&number.to_string(), Color::WHITE), place));
                }
            });
        panel
            .spawn(theme.small("", theme::ASH))
            .with_children(|key| {
                let yours = ("━", theme::of_seat(**own), "yours");
                for (symbol, color, meaning) in KEY.into_iter().chain([yours]) {
                    key.spawn(theme.small_span(symbol, color));
                    key.spawn(theme.small_span(&format!(" {meaning}   "), theme::ASH));
                }
            });
        for (number, catch) in listed() {
            panel.spawn(theme.small(
                &format!("{number}   {}", tell(catch, &name(catch.victim))),
                theme::of_seat(catch.victim),
            ));
        }
        if debrief.catches.is_empty() {
            panel.spawn(theme.small("It caught nobody.", theme::BONE));
        }
    });
    Ok(())
}

fn tell(catch: &Catch, name: &str) -> String {
    let seconds = catch.seconds as u32;
    let cause = match catch.giveaway {
        Some((sound, _)) => format!("It heard {}.", words::giveaway(sound)),
        None => "It found them by touch.".into(),
    };
    format!("{name}, at {}:{:02}. {cause}", seconds / 60, seconds % 60)
}

fn draw(field: &Field, layout: &Layout, debrief: &Debrief) -> map::Picture {
    let mut picture = map::draw(field, layout);
    mute(&mut picture);
    let dye = |seat| theme::of_seat(seat).to_srgba().to_u8_array_no_alpha();
    let mut trails: Vec<_> = debrief.trails.iter().collect();
    trails.sort_by_key(|trail| trail.of);
    for trail in trails {
        let points: Vec<_> = trail
            .points
            .iter()
            .map(|&[x, z]| vec3(x.into(), 0.0, z.into()))
            .collect();
        if let Some(seat) = trail.of {
            picture.trace(&points, 7.0, [0; 3]);
            picture.trace(&points, 3.5, dye(seat));
        } else {
            picture.trace(&points, 4.0, ITS_TRAIL);
        }
    }
    for catch in &debrief.catches {
        if let Some((_, heard_at)) = catch.giveaway {
            picture.trace(&[heard_at, catch.at], 3.0, [255; 3]);
            picture.trace(&[heard_at], 10.0, [255; 3]);
        }
        picture.trace(&[catch.at], 26.0, [255; 3]);
        picture.trace(
            &[catch.at],
            20.0,
            theme::BLOOD.to_srgba().to_u8_array_no_alpha(),
        );
    }
    picture
}

/// So that the trails stand out.
fn mute(picture: &mut map::Picture) {
    for [r, g, b, _] in picture.rgba.as_chunks_mut().0 {
        let color = Srgba::rgb_u8(*r, *g, *b);
        let grey = Srgba::from(LinearRgba::gray(color.luminance()));
        [*r, *g, *b] = color.mix(&grey, 0.65).to_u8_array_no_alpha();
    }
}

fn show_map(
    mut maps: Query<(Entity, &mut Drawing)>,
    mut images: ResMut<Assets<Image>>,
    mut commands: Commands,
) {
    for (map, mut drawing) in &mut maps {
        if let Some(picture) = check_ready(&mut drawing.0) {
            let size = Extent3d {
                width: picture.width,
                height: picture.height,
                depth_or_array_layers: 1,
            };
            let image = Image::new(
                size,
                TextureDimension::D2,
                picture.rgba,
                TextureFormat::Rgba8UnormSrgb,
                RenderAssetUsages::default(),
            );
            commands
                .entity(map)
                .remove::<Drawing>()
                .insert(ImageNode::new(images.add(image)));
        }
    }
}
