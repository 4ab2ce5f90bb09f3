//! Klotski: slide the large block down to the exit. It has a canonical code, and no strategy is chosen.

mod rules;

use statewalk::{Auto, SearchError, Strategy};

fn main() -> Result<(), SearchError> {
    let report = Auto::new().solve(&rules::Klotski::new())?;
    if let Some(solution) = report.solution() {
        let (strategy, states) = (report.stages[0], report.stats.expanded);
        println!("{} moves, by {strategy}, which expanded {states} states:", solution.cost);
        for row in 0..5 {
            let block_at = |blocks: &rules::Blocks, column: u32| {
                let block =
                    blocks.iter().position(|covered| covered >> (4 * row + column) & 1 == 1);
                block.map_or('.', |block| (b'A' + block as u8) as char)
            };
            let [start, end] = [solution.start(), solution.end()]
                .map(|blocks| String::from_iter((0..4).map(|column| block_at(blocks, column))));
            println!("{start}   {end}");
        }
    }
    Ok(())
}
