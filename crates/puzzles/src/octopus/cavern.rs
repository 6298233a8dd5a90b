//! Steps a grid, with a stack of the cells that are about to flash.

use super::Grid;

/// A grid inside a border one cell wide, so that every octopus has eight neighbours.
pub struct Cavern {
    stride: usize,
    energies: Vec<u8>,
    /// 1 for an octopus, 0 for the border.
    inhabited: Vec<u8>,
    about_to_flash: Vec<usize>,
}

impl Cavern {
    pub fn new(grid: &Grid) -> Self {
        let stride = grid.width + 2;
        let mut energies = vec![0; stride * (grid.height() + 2)];
        let mut inhabited = energies.clone();
        for (index, row) in grid.energies.chunks(grid.width).enumerate() {
            let start = (index + 1) * stride + 1;
            energies[start..][..grid.width].copy_from_slice(row);
            inhabited[start..][..grid.width].fill(1);
        }
        Self { stride, energies, inhabited, about_to_flash: Vec::new() }
    }

    /// Row by row. After a step, the octopuses at 0 are those that flashed in it.
    pub fn energies(&self) -> impl Iterator<Item = u8> {
        self.energies.iter().zip(&self.inhabited).filter(|&(_, &inhabited)| inhabited == 1).map(|(&energy, _)| energy)
    }

    pub(super) fn state(&self) -> &[u8] {
        &self.energies
    }

    /// Takes one step, and returns its number of flashes.
    pub fn step(&mut self) -> u32 {
        self.energies.iter_mut().for_each(|energy| *energy += 1);
        self.about_to_flash.extend(memchr::memchr_iter(10, &self.energies));
        let mut flashes = 0;
        while let Some(cell) = self.about_to_flash.pop() {
            flashes += 1;
            // The cell gains from its own flash too, which is harmless: it is past 10 and will be reset.
            for middle in [cell - self.stride, cell, cell + self.stride] {
                for (energy, neighbour) in self.energies[middle - 1..middle + 2].iter_mut().zip(middle - 1..) {
                    *energy += 1;
                    if *energy == 10 {
                        self.about_to_flash.push(neighbour);
                    }
                }
            }
        }
        // The border gains at most 4 in a step and is emptied here, so it never flashes.
        for (energy, inhabited) in self.energies.iter_mut().zip(&self.inhabited) {
            *energy = if *energy > 9 { 0 } else { *energy * inhabited };
        }
        flashes
    }
}
