//! Links to online interpreters, and Code Golf posts.
