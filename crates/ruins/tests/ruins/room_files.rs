//! Reading rooms from their files, and what is said of a faulty one.

use underhush_ruins::{Catalogue, CatalogueError, Role};

const GALLERY: &str = r#"// A comment.
Room(
    role: Chamber,
    size: (3, 2, 4),
    sockets: [
        (side: South, tiles: [0, 2]),
        // The way to the gallery.
        (side: North, storey: 1, tiles: [1]),
    ],
    fog: 0.5,
    groups: [
        (name: "floor", pieces: [Floor(Flags)]),
        (name: "walls", pieces: [Wall(Ashlar)]),
        (name: "roof", pieces: [Roof(Slabs)]),
        (name: "gallery", pieces: [Deck], size: (9, 1, 3), at: [(4.5, 3.5, 1.5, South)]),
        (name: "stair", pieces: [Steps], size: (2, 4.5, 7), at: [(1, 0, 6.5, North)]),
        (name: "posts", pieces: [Column(Round)], size: (1, 3.5, 1), torches: 1, at: [
            (2.5, 0, 2.5, South),
            (6.5, 0, 2.5, South),
        ]),
        (name: "ear", pieces: [Ear], size: (1, 1.5, 0.2), needs: "posts", at: [(9, 1, 6, West)]),
    ],
)
"#;

/// The rooms that every ruin needs, and one chamber from a file named `new.ron`.
pub fn catalogue_with(chamber: &[u8]) -> Result<Catalogue, CatalogueError> {
    Catalogue::read([
        ("new.ron", chamber),
        (
            "gatehouse.ron",
            include_bytes!("../../../../assets/rooms/gatehouse.ron"),
        ),
        (
            "shrine.ron",
            include_bytes!("../../../../assets/rooms/shrine.ron"),
        ),
        (
            "vault.ron",
            include_bytes!("../../../../assets/rooms/vault.ron"),
        ),
    ])
}

fn assert_faulty(file: &[u8], line: usize, cause: &str) {
    let message = catalogue_with(file).map(|_| cause).unwrap_err().to_string();
    let place = format!("room file new.ron, line {line}: ");
    assert!(
        message.starts_with(&place) && message.contains(cause),
        "{message}, not {line}: {cause}"
    );
}

#[test]
fn every_file_in_the_folder_is_built_in() {
    let folder =
        std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../assets/rooms")).unwrap();
    let names = folder.map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let mut files: Vec<_> = names.filter(|name| name.ends_with(".ron")).collect();
    files.sort();
    let prototypes = &Catalogue::built_in().unwrap().prototypes;
    assert!(prototypes.len() >= 9);
    assert!(
        prototypes
            .iter()
            .map(|prototype| format!("{}.ron", prototype.name))
            .eq(files)
    );
}

#[test]
fn the_manuals_example_is_a_room() {
    let manual = include_str!("../../../../docs/rooms.md");
    let example = manual
        .split("```")
        .find_map(|block| block.strip_prefix("ron"))
        .unwrap();
    catalogue_with(example.as_bytes()).unwrap();
}

#[test]
fn windows_line_ends_and_a_utf8_mark_change_nothing() {
    let as_saved = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n"));
    for text in [
        GALLERY,
        &GALLERY.replace("6.5, 0, 2.5", "6.6, 0, 2.5"),
        &GALLERY.replace("fog:", "fog"),
    ] {
        assert_eq!(
            catalogue_with(as_saved(text).as_bytes()),
            catalogue_with(text.as_bytes())
        );
    }
    assert!(catalogue_with(GALLERY.as_bytes()).is_ok());
}

#[test]
fn a_fault_is_named_with_its_file_line_and_cause() {
    #[rustfmt::skip]
    let faults = [
        ("fog: 0.5,", "fog: 0.5 0.6,", 10, "comma"),
        ("fog:", "fogg:", 10, "fogg"),
        ("[Ear]", "[Nose]", 21, "Nose"),
        ("[Ear]", "[Sconce]", 21, "Sconce"),
        ("fog: 0.5", "fog: 5", 10, "`fog` has to be from 0 to 1"),
        ("fog: 0.5", "fog: NaN", 10, "`fog` has to be from 0 to 1"),
        ("(3, 2, 4)", "(3, 2, 2000000000)", 4, "the size has to be from"),
        ("Chamber", "Shrine", 3, "a shrine has a reliquary"),
        ("Chamber", "Vault", 15, "no solid within 4 m"),
        ("[0, 2]", "[0, 3]", 6, "the South wall has no tile 3"),
        ("[0, 2]", "[2, 2]", 6, "already has a socket"),
        ("\"walls\"", "\"floor\"", 13, "already a group named \"floor\""),
        ("[Roof(Slabs)]", "[]", 14, "at least one piece"),
        ("[Roof(Slabs)]", "[Roof(Slabs)], chance: 0.5", 3, "needs a Roof group"),
        ("[Roof(Slabs)]", "[Roof(Slabs), Tomb]", 14, "Tomb cannot take the place of Roof"),
        ("[Roof(Slabs)]", "[Roof(Slabs)], cells: [(0, 2, 0)]", 14, "no cell [0, 2, 0]"),
        ("needs: \"posts\"", "needs: \"post\"", 21, "no earlier group is named \"post\""),
        ("needs: \"posts\"", "torches: 1", 21, "Ear cannot carry torches"),
        ("needs: \"posts\"", "turns: true", 21, "Ear cannot be turned"),
        ("(9, 1, 6, West)", "(8, 1, 6, West)", 21, "no wall or solid behind it"),
        ("(9, 1, 6, West)", "(9, 1, 6, East)", 21, "outside the room"),
        ("(1, 3.5, 1)", "(0.5, 3.5, 1)", 17, "at least 1 m"),
        ("(1, 3.5, 1)", "(1, inf, 1)", 17, "at least 1 m"),
        ("(6.5, 0, 2.5,", "(6.6, 0, 2.5,", 19, "multiples of 0.5 m"),
        ("(6.5, 0, 2.5,", "(7.5, 0, 11.5,", 19, "blocks the South side of cell [2, 0, 3]"),
        ("(2, 4.5, 7)", "(2, 4.5, 6)", 16, "no steeper than 33 degrees"),
        ("6.5, North", "6.5, South", 8, "no way 1.5 m wide"),
        ("[Steps],", "[Steps], chance: 0.9,", 8, "no way 1.5 m wide"),
        ("(2.5, 0, 2.5,", "(1.5, 4, 2.5,", 8, "no way 1.5 m wide"),
    ];
    for (sound, faulty, line, cause) in faults {
        assert_faulty(GALLERY.replace(sound, faulty).as_bytes(), line, cause);
    }
}

#[test]
fn a_file_that_is_empty_huge_or_not_utf8_is_refused() {
    assert_faulty(b"", 1, "Room");
    assert_faulty(b"// One.\n// Caf\xe9.\n", 2, "not UTF-8");
    assert_faulty(GALLERY.repeat(100).as_bytes(), 1, "over 65536 bytes");
}

#[test]
fn a_file_that_is_cut_short_anywhere_is_refused() {
    for end in 0..GALLERY.trim_end().len() {
        assert!(
            Catalogue::read([("new.ron", &GALLERY.as_bytes()[..end])])
                .is_err_and(|error| matches!(error, CatalogueError::Faulty { .. }))
        );
    }
}

#[test]
fn a_catalogue_needs_a_room_of_every_role() {
    let alone = Catalogue::read([("new.ron", GALLERY.as_bytes())]);
    assert_eq!(alone, Err(CatalogueError::Missing(Role::Entrance)));
}
