//! Field files against what NumPy writes, and mesh files read back byte by byte.

use std::{
    fs,
    path::{Path, PathBuf},
};

use glam::{UVec3, Vec3};
use gltf_json::{Root, mesh::Semantic, validation::Checked::Valid, validation::Validate};
use underhush_cave::{
    Grid,
    files::{self, Fault},
    mesh::{self, Mesh},
};

use crate::surface::*;

/// A file that `numpy/write.py` made.
fn numpy(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/cave/numpy")
        .join(name)
}

/// An empty folder for one test.
fn folder(test: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(test);
    fs::remove_dir_all(&folder).ok();
    fs::create_dir_all(&folder).unwrap();
    folder
}

fn counting(value: impl Fn(u32) -> f32) -> Grid<f32> {
    Grid::from_fn(UVec3::new(2, 3, 19), |at| {
        value(at.dot(UVec3::new(57, 19, 1)))
    })
}

fn assert_refused(path: &Path, cause: &str) {
    let message = files::read_npy(path).unwrap_err().to_string();
    let (_, said) = message.split_once(path.to_str().unwrap()).unwrap();
    assert!(said.contains(cause), "`{message}` names {cause}");
    assert_eq!(message.lines().count(), 1);
}

#[test]
fn every_supported_kind_of_array_reads_alike() {
    for name in [
        "float32.npy",
        "float32-big-endian.npy",
        "float64-fortran.npy",
        "float64-big-endian.npy",
        "uint8.npy",
        "version-3.npy",
    ] {
        let grid = files::read_npy(&numpy(name)).unwrap();
        assert_eq!(grid, counting(|count| count as f32 / 255.0), "{name}");
    }
    let grid = files::read_npy(&numpy("bool.npy")).unwrap();
    assert_eq!(grid, counting(|count| f32::from(count % 5 == 0)));
}

#[test]
fn other_arrays_are_refused_with_the_cause() {
    for (name, cause) in [
        ("nan-fortran.npy", "NaN at [1, 0, 2]"),
        ("infinity.npy", "infinite"),
        ("two-axes.npy", "has 2"),
        ("empty-axis.npy", "empty axis"),
        ("int64.npy", "is int64"),
        ("float16.npy", "is float16"),
        ("object.npy", "is object"),
        ("record.npy", "is a record"),
        ("archive.npz", "archive"),
        ("write.py", "not a NumPy"),
        ("missing.npy", "os error"),
    ] {
        assert_refused(&numpy(name), cause);
    }
}

#[test]
fn a_file_cut_anywhere_is_refused() {
    let bytes = fs::read(numpy("uint8.npy")).unwrap();
    let path = folder("cut").join("field.npy");
    for length in 0..bytes.len() {
        fs::write(&path, &bytes[..length]).unwrap();
        assert_refused(
            &path,
            if length < 6 {
                "not a NumPy"
            } else {
                "truncated"
            },
        );
    }
}

#[test]
fn headers_that_claim_too_much_are_refused() {
    let path = folder("claims").join("field.npy");
    for (shape, cause) in [
        ("(1024, 1024, 1024)", "too large"),
        ("(1, 1, 16385)", "too large"),
        ("(4294967296, 4294967296, 2)", "too large"),
        ("(1024, 512, 1024)", "truncated"),
        ("(2, -2, 2)", "header"),
        ("(2, 2", "header"),
        (&"[".repeat(60), "plain array"),
    ] {
        let header = format!("{{'descr': '<f8', 'fortran_order': False, 'shape': {shape}}}\n");
        let start = [&b"\x93NUMPY\x01\x00"[..], &[header.len() as u8, 0]].concat();
        fs::write(&path, [start, header.into_bytes()].concat()).unwrap();
        assert_refused(&path, cause);
    }
    fs::write(&path, b"\x93NUMPY\x02\x00\xff\xff\xff\xff").unwrap();
    assert_refused(&path, "header");
}

#[test]
fn a_written_field_has_the_cells_that_numpy_writes() {
    let path = folder("written").join("field.npy");
    files::write_npy(&path, &counting(|count| count as f32 / 255.0)).unwrap();
    let [ours, theirs] = [&path, &numpy("float32.npy")].map(|path| fs::read(path).unwrap());
    assert!(ours.ends_with(&theirs[128..]));

    let wide = counting(|count| count as f32 - 9.0);
    files::write_npy(&path, &wide).unwrap();
    let read = files::read_npy(&path).unwrap();
    assert_eq!(read, wide, "values outside 0 to 1 are kept");
}

fn words(bytes: &[u8]) -> impl Iterator<Item = u32> {
    bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes)
}

fn vectors(bytes: &[u8]) -> Vec<[f32; 3]> {
    let floats: Vec<_> = words(bytes).map(f32::from_bits).collect();
    floats.as_chunks().0.to_vec()
}

/// The mesh in a file, and whether it has colours.
fn read_ply(bytes: &[u8]) -> (Mesh, bool) {
    let end = bytes
        .windows(11)
        .position(|w| w == b"end_header\n")
        .unwrap();
    let header = str::from_utf8(&bytes[..end]).unwrap();
    let count = |element: &str| -> usize {
        let count = header.lines().find_map(|line| line.strip_prefix(element));
        count.unwrap().parse().unwrap()
    };
    let colors = header.matches("property uchar").count();
    let size = 4 * header.matches("property float").count() + colors;
    let (vertices, faces) = bytes[end + 11..].split_at(size * count("element vertex "));
    assert_eq!(faces.len(), 13 * count("element face "));
    assert!(faces.chunks(13).all(|face| face[0] == 3));
    let vertices = vertices.chunks(size).map(vectors);
    let (positions, normals) = vertices.map(|both| (both[0], both[1])).unzip();
    let mesh = Mesh {
        positions,
        normals,
        indices: faces.chunks(13).flat_map(|f| words(&f[1..])).collect(),
    };
    (mesh, colors == 3)
}

fn read_glb(bytes: &[u8]) -> (Mesh, bool) {
    let header: Vec<_> = words(&bytes[..20]).map(|word| word as usize).collect();
    assert_eq!((&bytes[..4], &bytes[16..20]), (&b"glTF"[..], &b"JSON"[..]));
    assert_eq!([header[1], header[2], header[3] % 4], [2, bytes.len(), 0]);
    let (json, binary) = bytes[20..].split_at(header[3]);
    let root = Root::from_slice(json).unwrap();
    root.validate(&root, gltf_json::Path::new, &mut |path, error| {
        panic!("{}: {error}", path())
    });
    let Some(primitive) = root.meshes.first().map(|mesh| &mesh.primitives[0]) else {
        assert!(binary.is_empty() && root.accessors.is_empty());
        return (Mesh::default(), false);
    };
    assert_eq!(words(binary).next(), Some(binary.len() as u32 - 8));
    let data = |accessor: gltf_json::Index<gltf_json::Accessor>, size: u64| {
        let accessor = root.get(accessor).unwrap();
        let view = root.get(accessor.buffer_view.unwrap()).unwrap();
        assert_eq!(view.byte_length.0, accessor.count.0 * size);
        &binary[8 + view.byte_offset.unwrap().0 as usize..][..view.byte_length.0 as usize]
    };
    let attribute = |semantic| primitive.attributes.get(&Valid(semantic)).copied();
    let mesh = Mesh {
        positions: vectors(data(attribute(Semantic::Positions).unwrap(), 12)),
        normals: vectors(data(attribute(Semantic::Normals).unwrap(), 12)),
        indices: words(data(primitive.indices.unwrap(), 4)).collect(),
    };
    (mesh, attribute(Semantic::Colors(0)).is_some())
}

const READERS: [(&str, fn(&[u8]) -> (Mesh, bool)); 2] =
    [("mesh.PLY", read_ply), ("mesh.Glb", read_glb)];

#[test]
fn meshes_read_back_unchanged_even_when_empty() {
    let folder = folder("meshes");
    let bumps = mesh::grid(&noise(UVec3::splat(5), 99, 1), 0.5, 0.5);
    for mesh in [bumps, Mesh::default()] {
        for (name, read) in READERS {
            files::write_mesh(&folder.join(name), &mesh).unwrap();
            let bytes = fs::read(folder.join(name)).unwrap();
            assert_eq!(read(&bytes), (mesh.clone(), false), "{name}");
        }
    }
}

#[test]
fn a_cave_is_written_as_one_closed_mesh_with_colours() {
    let folder = folder("cave");
    let field = warren(UVec3::new(40, 36, 40), 5);
    for (name, read) in READERS {
        files::write_cave_mesh(&folder.join(name), &mesh::field(&field)).unwrap();
        let (mesh, has_colors) = read(&fs::read(folder.join(name)).unwrap());
        assert_sound(&mesh);
        assert!(has_colors);
        assert_eq!(mesh.triangles(), joined(&field, 1).triangles());
    }
}

#[test]
fn only_mesh_formats_are_accepted_as_mesh_paths() {
    for name in ["cave.obj", "cave", "glb", "cave.glb.zip"] {
        let error = files::check_mesh_path(Path::new(name)).unwrap_err();
        assert!(matches!(error.fault, Fault::MeshExtension), "{name}");
    }
}

#[test]
fn a_refused_write_leaves_the_folder_as_it_was() {
    let folder = folder("refused");
    let path = folder.join("old.glb");
    fs::write(&path, "old").unwrap();
    let mut mesh = mesh::grid(&Grid::new(UVec3::ONE, 0.0), 0.5, 1.0);
    assert!(files::write_mesh(&folder.join("missing/new.glb"), &mesh).is_err());
    assert!(files::write_npy(&folder, &Grid::new(UVec3::ONE, 0.0)).is_err());
    mesh.positions[0] = Vec3::INFINITY.into();
    assert!(files::write_mesh(&path, &mesh).is_err());
    assert_eq!(fs::read(&path).unwrap(), b"old");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn writing_through_a_link_keeps_the_link() {
    let folder = folder("link");
    let (link, target) = (folder.join("link.npy"), folder.join("target.npy"));
    fs::write(&target, "old").unwrap();
    std::os::unix::fs::symlink(&target, &link).unwrap();
    let grid = Grid::new(UVec3::ONE, 0.25);
    files::write_npy(&link, &grid).unwrap();
    assert!(link.is_symlink());
    assert_eq!(files::read_npy(&target).unwrap(), grid);
}
