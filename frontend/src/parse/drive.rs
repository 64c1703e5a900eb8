//! Steps lalrpop's tables through the tokens.
//!
//! lalrpop's own loop makes a call for each reduction, keeps the state in memory, and searches for the state that
//! follows a rule. This one takes little over half its instructions. It needs no case for error recovery, since
//! [`recover`](super::recover) starts a new parse, nor for the end of the input, which is a terminal.

use std::cell::RefCell;

use lalrpop_util::state_machine::{ParserAction, ParserDefinition, SimulatedReduce};

use super::input::Input;
use super::terminal::Lexeme;
use crate::sema::Sema;

type State = i16;

/// What lalrpop generates, except that `reduce` leaves the states to its caller (see `build.rs`).
pub(super) trait Tables:
    ParserDefinition<Location = (), Token = Lexeme, TokenIndex = usize, StateIndex = State, NonterminalIndex = usize>
{
}

impl<T> Tables for T where
    T: ParserDefinition<
            Location = (),
            Token = Lexeme,
            TokenIndex = usize,
            StateIndex = State,
            NonterminalIndex = usize,
        >
{
}

const MOST_NONTERMINALS: usize = 192;

/// The states that follow each state and nonterminal, filled in as they are met. None is zero.
struct Successors(Vec<[State; MOST_NONTERMINALS]>);

impl Successors {
    #[inline(always)]
    fn of(&mut self, tables: &impl Tables, state: State, nonterminal: usize) -> State {
        match self.0.get(state as usize).map(|row| row[nonterminal]) {
            Some(known) if known != 0 => known,
            _ => self.learn(state, nonterminal, tables),
        }
    }

    #[cold]
    fn learn(&mut self, state: State, nonterminal: usize, tables: &impl Tables) -> State {
        self.0.resize(self.0.len().max(state as usize + 1), [0; _]);
        self.0[state as usize][nonterminal] = tables.goto(state, nonterminal);
        self.0[state as usize][nonterminal]
    }
}

/// Unlike a `Vec` it never lends itself to a call, and so can stay in registers.
struct Stack {
    states: Box<[State]>,
    top: usize,
}

impl Stack {
    #[inline(always)]
    fn push(&mut self, state: State) {
        self.top += 1;
        while self.top >= self.states.len() {
            self.states = doubled(std::mem::take(&mut self.states));
        }
        self.states[self.top] = state;
    }

    /// Returns the state that is then on top.
    #[inline(always)]
    fn pop(&mut self, count: usize) -> State {
        self.top -= count;
        self.states[self.top]
    }

    #[inline(always)]
    fn live(&self) -> &[State] {
        &self.states[..=self.top]
    }
}

#[cold]
#[inline(never)]
fn doubled(states: Box<[State]>) -> Box<[State]> {
    let mut states = states.into_vec();
    states.extend_from_within(..);
    states.into()
}

/// Parses to the end of the input. At a syntax error, gives the names of the terminals that could have stood there.
#[inline(never)]
pub(super) fn drive(mut tables: impl Tables, sema: &RefCell<Sema>, input: &mut Input) -> Result<(), Vec<String>> {
    let mut state = tables.start_state();
    let mut stack = Stack { states: Box::new([state; 64]), top: 0 };
    let (mut symbols, mut successors) = (Vec::new(), Successors(Vec::with_capacity(256)));
    loop {
        let (terminal, Lexeme { name, position, role }) = {
            let sema = &mut *sema.borrow_mut();
            let Some(terminal) = input.advance(sema) else { return Ok(()) };
            (terminal, sema.lookahead)
        };
        debug_assert_eq!(tables.token_to_index(&Lexeme { name, position, role }), Some(terminal));
        state = loop {
            let action = tables.action(state, terminal);
            if let Some(next) = action.as_shift() {
                break next;
            }
            let Some(rule) = action.as_reduce() else { return Err(tables.expected_tokens_from_states(stack.live())) };
            let SimulatedReduce::Reduce { states_to_pop, nonterminal_produced } = tables.simulate_reduce(rule) else {
                unreachable!("the start rule would be reduced only after the last token")
            };
            std::mem::forget(tables.reduce(rule, None, &mut Vec::new(), &mut symbols));
            state = successors.of(&tables, stack.pop(states_to_pop), nonterminal_produced);
            stack.push(state);
        };
        stack.push(state);
        symbols.push(((), tables.token_to_symbol(terminal, Lexeme { name, position, role }), ()));
    }
}
