//! What is known of N-Queens without the engine.

/// OEIS A000170, from n = 0.
pub const SOLUTIONS: [u128; 16] =
    [1, 1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14200, 73712, 365596, 2279184];

/// OEIS A002562, from n = 0.
pub const FUNDAMENTAL: [u128; 16] =
    [1, 1, 0, 0, 1, 2, 1, 6, 12, 46, 92, 341, 1787, 9233, 45752, 285053];

/// Whether these columns, one a row, put `n` queens on the board with none attacked. Linear time.
pub fn is_solution(n: usize, columns: impl IntoIterator<Item = usize>) -> bool {
    let (mut lines, mut rows) = ([(); 3].map(|()| vec![false; 2 * n]), 0);
    for (row, column) in columns.into_iter().enumerate() {
        if row >= n || column >= n {
            return false;
        }
        for (taken, line) in lines.iter_mut().zip([column, row + column, n + row - column]) {
            if std::mem::replace(&mut taken[line], true) {
                return false;
            }
        }
        rows += 1;
    }
    rows == n
}

/// Every solution in lexicographic order, by testing every permutation.
pub fn brute_force(n: usize) -> Vec<Vec<usize>> {
    let mut permutations = vec![Vec::new()];
    for _ in 0..n {
        let extend = |head: &Vec<usize>| {
            let unused = (0..n).filter(|column| !head.contains(column));
            unused.map(|column| [&head[..], &[column]].concat()).collect::<Vec<_>>()
        };
        permutations = permutations.iter().flat_map(extend).collect();
    }
    permutations.retain(|columns| is_solution(n, columns.iter().copied()));
    permutations
}
