//! The listings that the pages include, compiled and tested.

mod chain;
mod chain_copies;
mod chain_problem;
