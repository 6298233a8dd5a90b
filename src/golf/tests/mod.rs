mod always;
mod search;
