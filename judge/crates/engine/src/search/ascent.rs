//! Proposes recipes for ever costlier inputs, guided by what the earlier ones cost.
//!
//! Making and running a largest input is slow. So most recipes are tried at a smaller scale, where a quadratic program
//! already stands out, and only the best go on to the full size.

use std::collections::VecDeque;
use std::time::Duration;

use fastrand::Rng;

use judge_process::Usage;
use judge_schema::{Generator, Recipe, Scale, Shape};

/// The powers of the lengths that may serve for trials. A tiny input shows what any run costs.
const POWERS: [f64; 5] = [1.0, 0.9, 0.82, 0.74, 0.66];
const TINY: Scale = Scale { lengths: 0.2, numbers: 0.2 };
/// A trial of a random input may take this long, besides twice what a tiny one takes.
const LONGEST_TRIAL: Duration = Duration::from_millis(25);
const TRIALS_PER_WORKER: usize = 6;
/// New recipes are bred from this many of the costliest.
const PARENTS: usize = 4;
/// Less than this is noise.
const GAIN: f64 = 1.3;
/// It ends after so many recipes with no gain; sooner if even the largest input costs next to nothing.
const PATIENCE: usize = 500;
const PATIENCE_IF_QUICK: usize = 60;

#[derive(Clone)]
pub struct Attempt {
    pub recipe: Recipe,
    /// Whether it is at the smaller scale.
    pub is_trial: bool,
}

#[derive(Clone)]
pub struct Measured {
    pub recipe: Recipe,
    pub usage: Usage,
    /// With the making of the input.
    pub took: Duration,
}

type Cost = fn(&Usage) -> f64;

const TIME: Cost = |usage| usage.cpu.as_secs_f64();
const MEMORY: Cost = |usage| usage.memory as f64;

pub struct Ascent<'a> {
    generator: &'a Generator,
    rng: Rng,
    pub random: Recipe,
    attacks: Vec<Recipe>,
    themes: Vec<Recipe>,
    untried_themes: VecDeque<Recipe>,
    /// Of the random input at each scale, until the scale of the trials is chosen.
    gauged: Vec<Measured>,
    trial_scale: Option<Scale>,
    is_quick: bool,
    /// Those that have not gone on to the full size, and those that have.
    trials: Vec<Measured>,
    promoted: Vec<Measured>,
    pub full: Vec<Measured>,
    /// How much more time the trials have had than the full size.
    lead_of_trials: f64,
    since_gain: usize,
    pub count: u64,
}

impl<'a> Ascent<'a> {
    /// `known` are large inputs that have been run already.
    pub fn new(generator: &'a Generator, attacks: Vec<Recipe>, known: Vec<Measured>, seed: u64) -> Self {
        let themes = generator.themes(seed);
        Self {
            generator,
            rng: Rng::with_seed(seed),
            random: Recipe { seed, ..generator.preset(Scale::FULL, Shape::Random.seed()) },
            attacks,
            untried_themes: themes.iter().cloned().collect(),
            themes,
            gauged: Vec::new(),
            trial_scale: None,
            is_quick: false,
            trials: Vec::new(),
            promoted: Vec::new(),
            full: known,
            lead_of_trials: 0.0,
            since_gain: 0,
            count: 0,
        }
    }

    /// Empty once there is no more to gain.
    pub fn propose(&mut self, workers: usize) -> Vec<Attempt> {
        let at_full_size = |recipe| Attempt { recipe: Recipe { scale: Scale::FULL, ..recipe }, is_trial: false };
        if self.count == 0 {
            let scales = POWERS.map(|lengths| Scale { lengths, ..Scale::FULL }).into_iter().chain([TINY]);
            let gauge =
                |scale| Attempt { recipe: Recipe { scale, ..self.random.clone() }, is_trial: scale != Scale::FULL };
            return scales.map(gauge).collect();
        }
        let Some(scale) = self.trial_scale.or_else(|| self.choose_scale()) else { return Vec::new() };
        if !self.attacks.is_empty() {
            return self.attacks.drain(..).map(at_full_size).collect();
        }
        let is_spent = self.since_gain > if self.is_quick { PATIENCE_IF_QUICK } else { PATIENCE };
        if is_spent {
            return Vec::new();
        }
        let mut batch = Vec::from_iter(self.promotions(workers).into_iter().map(at_full_size));
        for _ in 0..TRIALS_PER_WORKER * workers {
            let recipe = self.untried_themes.pop_front().unwrap_or_else(|| self.bred());
            batch.push(Attempt { recipe: Recipe { scale, ..recipe }, is_trial: scale != Scale::FULL });
        }
        batch
    }

    /// `None` if the rules let no input of any scale through.
    fn choose_scale(&mut self) -> Option<Scale> {
        let [largest, .., tiny] = &self.gauged[..] else { return None };
        let suits = |gauged: &&Measured| gauged.took <= 2 * tiny.took + LONGEST_TRIAL;
        let smallest = &self.gauged[self.gauged.len() - 2];
        let chosen = self.gauged[..self.gauged.len() - 1].iter().find(suits).unwrap_or(smallest);
        self.is_quick = largest.took < 2 * tiny.took + Duration::from_millis(2);
        self.trial_scale = Some(Scale { numbers: 1.0, ..chosen.recipe.scale });
        self.promoted.push(chosen.clone());
        self.trial_scale
    }

    /// One that stands out goes on at once. The others share the time with the trials, once the themes are done.
    fn promotions(&mut self, workers: usize) -> Vec<Recipe> {
        let mut chosen = Vec::new();
        for cost in [TIME, MEMORY].into_iter().chain(std::iter::repeat_n(TIME, workers - 1)) {
            let Some(&best) = ranked(&self.trials, cost).first() else { break };
            let stands_out = cost(&self.trials[best].usage) > GAIN * greatest(&self.promoted, cost);
            let has_time = self.untried_themes.is_empty() && self.lead_of_trials > 0.0 && chosen.len() < workers;
            if stands_out || has_time {
                let trial = self.trials.swap_remove(best);
                chosen.push(trial.recipe.clone());
                self.promoted.push(trial);
            }
        }
        chosen
    }

    /// A costly recipe, with a part or two from a theme, a random recipe, or another costly one.
    fn bred(&mut self) -> Recipe {
        let mut child = self.parent();
        let parts = self.generator.parts();
        for _ in 0..self.rng.usize(1..=2) {
            let donor = match self.rng.u8(..4) {
                0 => self.parent(),
                1 => self.generator.any_recipe(&mut self.rng),
                _ => self.rng.choice(&self.themes).unwrap_or(&self.random).clone(),
            };
            let changed = parts.iter().map(|&part| child.taking(part, &donor)).filter(|changed| *changed != child);
            child = self.rng.choice(Vec::from_iter(changed)).unwrap_or(child);
        }
        child
    }

    fn parent(&mut self) -> Recipe {
        let (among, cost) = match self.rng.u8(..10) {
            0..4 => (&self.full, TIME),
            4..6 => (&self.trials, TIME),
            6 | 7 => (&self.promoted, TIME),
            8 => (&self.full, MEMORY),
            _ => return self.generator.any_recipe(&mut self.rng),
        };
        let best = ranked(among, cost).into_iter().take(PARENTS);
        self.rng.choice(Vec::from_iter(best)).map_or(&self.random, |at| &among[at].recipe).clone()
    }

    /// `None` if no input could be made, or the same one has been run.
    pub fn observe(&mut self, is_trial: bool, measured: Option<Measured>) {
        self.count += 1;
        self.since_gain += usize::from(self.untried_themes.is_empty());
        let Some(measured) = measured else { return };
        if self.trial_scale.is_none() {
            self.gauged.push(measured.clone());
            self.full.extend(Some(measured).filter(|_| !is_trial));
            return;
        }
        let rivals = if is_trial { [&self.trials, &self.promoted] } else { [&self.full; 2] };
        let gains = |cost: Cost| rivals.iter().all(|rivals| cost(&measured.usage) > GAIN * greatest(rivals, cost));
        if gains(TIME) || gains(MEMORY) {
            self.since_gain = 0;
        }
        if self.untried_themes.is_empty() {
            self.lead_of_trials += measured.took.as_secs_f64() * if is_trial { 1.0 } else { -1.0 };
        }
        if is_trial { self.trials.push(measured) } else { self.full.push(measured) }
    }

    /// Of full size, the costliest first.
    pub fn slowest(&self) -> impl Iterator<Item = &Measured> {
        ranked(&self.full, TIME).into_iter().map(|at| &self.full[at])
    }

    pub fn hungriest(&self) -> Option<&Measured> {
        self.full.iter().max_by_key(|measured| measured.usage.memory)
    }
}

fn ranked(all: &[Measured], cost: Cost) -> Vec<usize> {
    let mut order = Vec::from_iter(0..all.len());
    order.sort_by(|&a, &b| cost(&all[b].usage).total_cmp(&cost(&all[a].usage)));
    order
}

fn greatest(all: &[Measured], cost: Cost) -> f64 {
    all.iter().map(|measured| cost(&measured.usage)).fold(0.0, f64::max)
}
