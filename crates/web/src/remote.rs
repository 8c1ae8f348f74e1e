//! The page's way to the editor in its worker.

use std::cell::RefCell;
use std::mem;
use std::rc::Rc;
use std::time::Duration;

use life_editor::{Command, Editor, EditorSide, Frame, Waker};

use crate::messages::{Beginning, Letter, Update, is_answer};

/// Clones are the same way.
#[derive(Clone)]
pub struct Remote {
    state: Rc<RefCell<State>>,
    post: Rc<dyn Fn(Letter)>,
    waker: Waker,
}

struct State {
    frame: Frame,
    is_drawn: bool,
    letter: Letter,
    copied: Option<String>,
    refused: Option<Command>,
    answers_given: u64,
    answers_taken: u64,
}

impl State {
    fn of(frame: Frame) -> Self {
        let (letter, copied, refused, answers_given, answers_taken) = Default::default();
        Self { frame, is_drawn: true, letter, copied, refused, answers_given, answers_taken }
    }
}

impl Remote {
    pub fn new(first: Update, post: impl Fn(Letter) + 'static, waker: Waker) -> Self {
        let state = Rc::new(RefCell::new(State::of(first.frame.clone())));
        let remote = Self { state, post: Rc::new(post), waker };
        remote.receive(first);
        remote
    }

    pub fn receive(&self, Update { frame, changed, copied, refused, answers, .. }: Update) {
        let state = &mut *self.state.borrow_mut();
        state.frame = changed.complete(frame, &state.frame);
        state.copied = copied.or(state.copied.take());
        state.refused = refused.or(state.refused.take());
        (state.answers_taken, state.is_drawn) = (answers, false);
    }

    /// A question that has been answered is not asked again while the answer is on its way.
    #[must_use]
    pub fn frame(&self) -> Frame {
        let State { frame, answers_given, answers_taken, .. } = &*self.state.borrow();
        let question = frame.question.clone().filter(|_| answers_taken >= answers_given);
        Frame { question, ..frame.clone() }
    }

    /// Forgets the last worker, and says how the next is to begin.
    #[must_use]
    pub fn start_again(&self) -> Beginning {
        let frame = self.frame();
        self.state.replace(State::of(frame.clone()));
        Beginning::Recovery(Box::new(frame))
    }
}

impl EditorSide for Remote {
    fn apply(&mut self, command: Command) {
        let mut state = self.state.borrow_mut();
        state.answers_given += u64::from(is_answer(&command));
        state.letter.commands.push(command);
    }

    /// The worker keeps its own time.
    fn tick(&mut self, _: Duration) -> Option<Duration> {
        let letter = mem::take(&mut self.state.borrow_mut().letter);
        if letter.has_drawn || !letter.commands.is_empty() {
            (self.post)(letter);
        }
        None
    }

    fn update(&mut self, frame: &mut Frame) {
        *frame = self.frame();
        let state = &mut *self.state.borrow_mut();
        state.letter.has_drawn |= !mem::replace(&mut state.is_drawn, true);
    }

    fn take_copied(&mut self) -> Option<String> {
        self.state.borrow_mut().copied.take()
    }

    fn take_refused(&mut self) -> Option<Command> {
        self.state.borrow_mut().refused.take()
    }

    fn waker(&self) -> Waker {
        self.waker.clone()
    }

    fn hosted(&self) -> Option<&Editor> {
        None
    }
}
