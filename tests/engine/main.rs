//! The engine, tested through its library and its binary. One file per subject.

mod support;

mod creatures;
