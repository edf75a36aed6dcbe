//! The report of `judge time`, as text or as Markdown, and its picture.

mod cases;
mod page;
mod plot;
mod scale;

use anyhow::Result;

pub use plot::Plot;

use super::{Report, Rerun, Terminal};
use judge_engine::Event;
use judge_engine::events::TimeEvent;
use page::Page;

pub struct TimeText<'a> {
    pub rerun: Rerun<'a>,
    pub markdown: bool,
    pub runs_were_given: bool,
}

impl Report for TimeText<'_> {
    fn on_event(&mut self, event: &Event, terminal: &Terminal) -> Result<()> {
        let Event::Time(event) = event else { return Ok(()) };
        let page = &Page { terminal, markdown: self.markdown };
        match *event {
            TimeEvent::Started(..) => {}
            TimeEvent::Timed(problem, timing) => cases::render(page, problem, timing, self.runs_were_given),
            TimeEvent::Scaled { problem, scaled, is_one_of_several } => {
                scale::render(page, problem, scaled, &self.rerun.generate(problem, is_one_of_several))
            }
        }
        Ok(())
    }
}
