//! Skinned bodies, whose joints are posed in world space.

use bevy::{
    camera::visibility::DynamicSkinnedMeshBounds,
    mesh::{
        VertexAttributeValues,
        skinning::{SkinnedMesh, SkinnedMeshInverseBindposes},
    },
    prelude::*,
};
use underhush_art::listener::{Figure, Joint};

use super::{Art, art};

/// A lesser creature farther off than this is lost in the dark, and is left as it was.
pub(super) const POSED_WITHIN: f32 = 30.0;

pub(super) struct Skin {
    mesh: Handle<Mesh>,
    unposed: Handle<SkinnedMeshInverseBindposes>,
    joints: usize,
}

/// On a skinned mesh, the entity of the rules whose body it is. It stays at the origin.
#[derive(Component)]
#[relationship(relationship_target = Embodied)]
pub(super) struct BodyOf(pub Entity);

#[derive(Component)]
#[relationship_target(relationship = BodyOf, linked_spawn)]
pub(super) struct Embodied(Entity);

impl Skin {
    pub fn new(figure: Figure, assets: &AssetServer) -> Result<Self> {
        let mesh = art::prop_mesh(figure.model)
            .with_inserted_attribute(
                Mesh::ATTRIBUTE_JOINT_INDEX,
                VertexAttributeValues::Uint16x4(figure.joints),
            )
            .with_inserted_attribute(Mesh::ATTRIBUTE_JOINT_WEIGHT, figure.weights)
            .with_generated_skinned_mesh_bounds()?;
        let unposed: Vec<_> = figure
            .rest
            .iter()
            .map(|joint| transform(joint).to_matrix().inverse())
            .collect();
        Ok(Self {
            mesh: assets.add(mesh),
            joints: unposed.len(),
            unposed: assets.add(unposed.into()),
        })
    }

    pub fn embody<'a>(
        &self,
        subject: Entity,
        art: &Art,
        commands: &'a mut Commands,
    ) -> EntityCommands<'a> {
        let joints: Vec<_> = (0..self.joints)
            .map(|_| commands.spawn(Transform::IDENTITY).id())
            .collect();
        let mut body = commands.spawn((
            BodyOf(subject),
            Mesh3d(self.mesh.clone()),
            MeshMaterial3d(art.plain.clone()),
            DynamicSkinnedMeshBounds,
        ));
        body.add_children(&joints).insert(SkinnedMesh {
            inverse_bindposes: self.unposed.clone(),
            joints,
        });
        body
    }
}

pub(super) fn pose(
    skin: &SkinnedMesh,
    joints: &[Joint],
    transforms: &mut Query<&mut Transform>,
) -> Result {
    for (&entity, joint) in skin.joints.iter().zip(joints) {
        *transforms.get_mut(entity)? = transform(joint);
    }
    Ok(())
}

fn transform(joint: &Joint) -> Transform {
    Transform::from_translation(joint.translation).with_rotation(joint.rotation)
}
