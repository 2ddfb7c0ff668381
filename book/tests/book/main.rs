//! Tests of the real book as built, and of the tool on small throwaway books.

mod code;
mod diagrams;
mod links;
mod mistakes;
mod pages;
mod prose;
mod site;
mod students;
