//! A painted triangle mesh, and ways to combine them.

use glam::{Affine3A, Quat, Vec3, Vec4};

/// Closed shells of triangles, counter-clockwise from outside, painted at their vertices.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Model {
    /// In metres.
    pub positions: Vec<[f32; 3]>,
    /// Of unit length.
    pub normals: Vec<[f32; 3]>,
    /// Linear albedo with crevices darkened. Alpha is roughness.
    pub colors: Vec<[f32; 4]>,
    /// Three to a triangle.
    pub indices: Vec<u32>,
}

impl Model {
    /// How many triangles there are.
    pub fn triangles(&self) -> usize {
        self.indices.len() / 3
    }

    /// Adds the shells of `other`.
    pub fn append(&mut self, other: Model) {
        let base = self.positions.len() as u32;
        self.indices.extend(other.indices.iter().map(|i| base + i));
        self.positions.extend(other.positions);
        self.normals.extend(other.normals);
        self.colors.extend(other.colors);
    }

    /// A white model. Normals are weighted by area, which keeps a face flat up to its bevel.
    pub(crate) fn shaded(points: &[Vec3], triangles: &[[u32; 3]]) -> Self {
        let mut normals = vec![Vec3::ZERO; points.len()];
        for triangle in triangles {
            let [a, b, c] = triangle.map(|i| points[i as usize]);
            for &corner in triangle {
                normals[corner as usize] += (b - a).cross(c - a);
            }
        }
        let unit = |normal: &Vec3| normal.normalize_or(Vec3::Y).into();
        Self {
            positions: points.iter().map(Vec3::to_array).collect(),
            normals: normals.iter().map(unit).collect(),
            colors: vec![[1.0; 4]; points.len()],
            indices: triangles.as_flattened().to_vec(),
        }
    }

    /// The same shape, white, with every triangle flat.
    pub(crate) fn faceted(self) -> Self {
        let corner = |&i: &u32| self.positions[i as usize].into();
        let points: Vec<Vec3> = self.indices.iter().map(corner).collect();
        let indices: Vec<_> = (0..points.len() as u32).collect();
        Self::shaded(&points, indices.as_chunks().0)
    }

    /// Flattens each triangle whose smooth normals have been dragged round a sharp fold, and
    /// would light it from behind.
    pub(crate) fn creased(mut self) -> Self {
        for triangle in self.indices.as_chunks_mut::<3>().0 {
            let corners = triangle.map(|i| i as usize);
            let [a, b, c] = corners.map(|i| Vec3::from(self.positions[i]));
            let shading: Vec3 = corners.iter().map(|&i| Vec3::from(self.normals[i])).sum();
            let facing = (b - a).cross(c - a).try_normalize();
            let Some(facing) = facing.filter(|facing| facing.dot(shading) <= 0.0) else {
                continue;
            };
            *triangle = [0, 1, 2].map(|corner| self.positions.len() as u32 + corner);
            self.positions.extend([a, b, c].map(<[f32; 3]>::from));
            self.normals.extend([facing.to_array(); 3]);
            self.colors.extend(corners.map(|i| self.colors[i]));
        }
        self
    }

    pub(crate) fn points(&self) -> impl Iterator<Item = Vec3> {
        self.positions.iter().map(|&p| p.into())
    }

    /// Multiplies each vertex's colour by `paint` of its position and normal.
    pub(crate) fn painted(mut self, paint: impl Fn(Vec3, Vec3) -> Vec4) -> Self {
        let vertices = self.positions.iter().zip(&self.normals);
        for (color, (&p, &normal)) in self.colors.iter_mut().zip(vertices) {
            let coat = Vec4::from(*color) * paint(p.into(), normal.into());
            *color = coat.clamp(Vec4::ZERO, Vec4::ONE).into();
        }
        self
    }

    pub(crate) fn transformed(mut self, transform: Affine3A) -> Self {
        let for_normals = transform.matrix3.inverse().transpose();
        for (p, normal) in self.positions.iter_mut().zip(&mut self.normals) {
            *p = transform.transform_point3((*p).into()).into();
            *normal = (for_normals * Vec3::from(*normal)).normalize().into();
        }
        if transform.matrix3.determinant() < 0.0 {
            self.indices.reverse();
        }
        self
    }

    pub(crate) fn placed(self, rotation: Quat, at: Vec3) -> Self {
        self.transformed(Affine3A::from_rotation_translation(rotation, at))
    }

    /// With its y axis turned to the unit vector `direction`, and its origin moved to `at`.
    pub(crate) fn pointed(self, direction: Vec3, at: Vec3) -> Self {
        self.placed(Quat::from_rotation_arc(Vec3::Y, direction), at)
    }

    /// This model and its reflection in the plane x = 0.
    pub(crate) fn paired(mut self) -> Self {
        let mirror = Affine3A::from_scale(Vec3::new(-1.0, 1.0, 1.0));
        self.append(self.clone().transformed(mirror));
        self
    }
}

impl Extend<Model> for Model {
    fn extend<I: IntoIterator<Item = Model>>(&mut self, parts: I) {
        parts.into_iter().for_each(|part| self.append(part));
    }
}

impl FromIterator<Model> for Model {
    fn from_iter<I: IntoIterator<Item = Model>>(parts: I) -> Self {
        let mut whole = Self::default();
        whole.extend(parts);
        whole
    }
}
