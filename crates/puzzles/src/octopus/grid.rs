//! Reads a grid of energies.

use crate::{Error, lines};

const MOST_CELLS: usize = 4_000_000;

pub struct Grid {
    pub width: usize,
    /// Row by row, each from 0 to 9. Never empty.
    pub energies: Vec<u8>,
}

impl Grid {
    pub fn parse(text: &str) -> Result<Self, Error> {
        let mut grid = Self { width: 0, energies: Vec::new() };
        for (number, row) in lines::filled(text) {
            if let Some((column, stray)) = (1..).zip(row.chars()).find(|(_, found)| !found.is_ascii_digit()) {
                return Err(Error::line(number, format!("cell {column} is {stray:?}, not a digit from 0 to 9")));
            }
            if grid.energies.is_empty() {
                grid.width = row.len();
            } else if row.len() != grid.width {
                let problem = format!("this row has length {}, but the first has length {}", row.len(), grid.width);
                return Err(Error::line(number, problem));
            }
            if grid.energies.len() + row.len() > MOST_CELLS {
                return Err(Error::line(number, format!("the grid passes the limit of {MOST_CELLS} cells")));
            }
            grid.energies.extend(row.bytes().map(|digit| digit - b'0'));
        }
        if grid.energies.is_empty() {
            return Err(Error::Input("the grid is empty: expected rows of digits".into()));
        }
        Ok(grid)
    }

    pub fn height(&self) -> usize {
        self.energies.len() / self.width
    }
}
