//! What each section of a save holds. Cells are packed, and all else is RON, which names its parts.

use std::sync::Arc;

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use underhush_cave::{
    generate::Layout,
    transfer::{Fingerprint, Parcel, Whole},
};
use underhush_save::{Contents, Damage, Section, Tag};

use crate::{
    protocol::{Campaign, Descent},
    sim::{Absent, Copied, Diggings, Generated, Keepers, Restorable, Still, Written},
};

const CAMPAIGN: Tag = *b"CAMP";
const LAND: Tag = *b"LAND";
const DESCENT: Tag = *b"DESC";
const LAYOUT: Tag = *b"PLAN";
const UNDUG: Tag = *b"ROCK";
const DIGGINGS: Tag = *b"DUG ";
const THINGS: Tag = *b"LIFE";

/// What a list of saves shows.
pub struct Summary {
    pub campaign: Campaign,
    /// The one in progress.
    pub(crate) descent: Option<Descent>,
}

#[derive(Serialize, Deserialize)]
struct Things {
    edits: u32,
    crew: Absent,
    descent: Written,
    cave: Vec<Written>,
}

/// The sections that stay the same throughout a descent, and take longest to make.
pub(super) struct Bedrock {
    layout: Arc<Layout>,
    fingerprint: Fingerprint,
    pub sections: [Section; 2],
}

impl Bedrock {
    pub fn of(generated: &Generated) -> Result<Self> {
        Ok(Self {
            layout: generated.layout.clone(),
            fingerprint: generated.field.fingerprint(),
            sections: [
                text(LAYOUT, &*generated.layout)?,
                packed(UNDUG, &Whole::of(&generated.field))?,
            ],
        })
    }

    pub fn is_of(&self, generated: &Generated) -> bool {
        Arc::ptr_eq(&self.layout, &generated.layout)
    }

    /// The rest of a descent's sections.
    pub fn overlay(&self, still: Still<Copied>) -> Result<[Section; 3]> {
        let diggings = (still.field).parcels(&still.generated.field, &self.fingerprint)?;
        let cave = still.things.into_iter().map(Copied::write);
        let things = Things {
            edits: still.edits,
            crew: still.crew,
            descent: still.own.write()?,
            cave: cave.collect::<Result<_, _>>()?,
        };
        Ok([
            text(DESCENT, &still.descent)?,
            packed(DIGGINGS, &diggings)?,
            text(THINGS, &things)?,
        ])
    }
}

pub(super) fn campaign(campaign: &Campaign, diggings: &Diggings) -> Result<[Section; 2]> {
    Ok([text(CAMPAIGN, campaign)?, packed(LAND, &diggings.0)?])
}

fn text(tag: Tag, value: &impl Serialize) -> Result<Section> {
    Ok(Section::new(tag, ron::to_string(value)?.as_bytes()))
}

fn packed(tag: Tag, value: &impl Serialize) -> Result<Section> {
    Ok(Section::new(tag, &postcard::to_allocvec(value)?))
}

fn parse<T: DeserializeOwned>(bytes: &[u8]) -> Result<T> {
    Ok(ron::de::from_bytes(bytes)?)
}

impl Summary {
    pub(super) fn read(contents: &Contents) -> Result<Self, Damage> {
        let campaign = contents.read(CAMPAIGN, |bytes| {
            let campaign: Campaign = parse(bytes)?;
            ensure!(campaign.is_possible(), "no campaign can stand so");
            anyhow::Ok(campaign)
        })?;
        let descent = contents.has(DESCENT).then(|| {
            contents.read(DESCENT, |bytes| {
                let descent: Descent = parse(bytes)?;
                descent.recipe.check()?;
                anyhow::Ok(descent)
            })
        });
        Ok(Self {
            campaign,
            descent: descent.transpose()?,
        })
    }
}

pub(super) fn read(
    contents: &Contents,
    keepers: &Keepers,
) -> Result<(Campaign, Diggings, Option<Still<Restorable>>), Damage> {
    let Summary { campaign, descent } = Summary::read(contents)?;
    let diggings = Diggings(contents.read(LAND, |bytes| postcard::from_bytes(bytes))?);
    let Some(descent) = descent else {
        return Ok((campaign, diggings, None));
    };
    let undug = contents.read(UNDUG, |bytes| {
        let field = postcard::from_bytes::<Whole>(bytes)?.unpack()?;
        ensure!(field.size() == descent.recipe.size, "it is of another cave");
        Ok(field)
    })?;
    let field = contents.read(DIGGINGS, |bytes| {
        let mut field = undug.clone();
        field.receive(&postcard::from_bytes::<Vec<Parcel>>(bytes)?)?;
        anyhow::Ok(field)
    })?;
    let generated = Generated {
        field: undug,
        layout: Arc::new(contents.read(LAYOUT, parse)?),
    };
    let things: Things = contents.read(THINGS, parse)?;
    let restorable = |thing| keepers.read(thing).map_err(Damage::Contents);
    let still = Still {
        descent,
        generated,
        field,
        edits: things.edits,
        own: restorable(&things.descent)?,
        things: things
            .cave
            .iter()
            .map(restorable)
            .collect::<Result<_, _>>()?,
        crew: things.crew,
    };
    Ok((campaign, diggings, Some(still)))
}
