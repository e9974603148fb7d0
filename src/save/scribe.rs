//! A thread that packs and writes a save, so that no frame waits for the disk.

use std::{
    panic,
    sync::{
        Mutex,
        mpsc::{self, Receiver, Sender},
    },
    thread::{self, JoinHandle},
};

use anyhow::Result;
use underhush_save::Slot;

use super::sections::{self, Bedrock};
use crate::{
    protocol::Campaign,
    sim::{Copied, Diggings, Still},
};

/// All that a save holds, as it was in one frame.
pub(super) struct Draft {
    pub campaign: Campaign,
    pub diggings: Diggings,
    pub descent: Option<Still<Copied>>,
}

pub(super) struct Scribe {
    drafts: Sender<Draft>,
    outcomes: Mutex<Receiver<Result<()>>>,
    thread: JoinHandle<()>,
}

impl Scribe {
    pub fn start(mut slot: Slot) -> Self {
        let ((drafts, waiting), (report, outcomes)) = (mpsc::channel(), mpsc::channel());
        let thread = thread::spawn(move || {
            let mut bedrock = None;
            while let Ok(draft) = waiting.recv() {
                // A slow disk skips drafts, and never falls further behind.
                let newest = waiting.try_iter().last().unwrap_or(draft);
                report.send(write(newest, &mut bedrock, &mut slot)).ok();
            }
        });
        Self {
            drafts,
            outcomes: outcomes.into(),
            thread,
        }
    }

    pub fn submit(&self, draft: Draft) {
        // The thread ends early only by a panic, which `finish` passes on.
        self.drafts.send(draft).ok();
    }

    /// Of the latest write that has ended since the last call.
    pub fn outcome(&mut self) -> Option<Result<()>> {
        self.outcomes.get_mut().ok()?.try_iter().last()
    }

    /// Waits for the last draft to be written, and lets go of the save.
    pub fn finish(self) -> Result<()> {
        drop(self.drafts);
        if let Err(cause) = self.thread.join() {
            panic::resume_unwind(cause);
        }
        let last = self.outcomes.into_inner().ok();
        last.and_then(|outcomes| outcomes.try_iter().last())
            .unwrap_or(Ok(()))
    }
}

fn write(draft: Draft, bedrock: &mut Option<Bedrock>, slot: &mut Slot) -> Result<()> {
    let campaign = sections::campaign(&draft.campaign, &draft.diggings)?;
    let Some(still) = draft.descent else {
        *bedrock = None;
        return Ok(slot.write(&campaign.each_ref())?);
    };
    let made = bedrock.take().filter(|made| made.is_of(&still.generated));
    let bedrock = bedrock.insert(made.map_or_else(|| Bedrock::of(&still.generated), Ok)?);
    let overlay = bedrock.overlay(still)?;
    let all = campaign.iter().chain(&overlay).chain(&bedrock.sections);
    Ok(slot.write(&all.collect::<Vec<_>>())?)
}
