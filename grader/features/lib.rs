//! Cargo builds a library again for each set of features that is asked of it. This crate has no
//! code: its manifest asks for all that anybody needs, so that one build serves them all.
