//! Disjoint sets, as a forest in which each parent comes before its children.

/// Merges the sets of `a` and `b`, and tells whether they were apart.
pub(super) fn unite(parents: &mut [u32], a: u32, b: u32) -> bool {
    let [a, b] = [a, b].map(|member| root(parents, member));
    parents[a.max(b) as usize] = a.min(b);
    a != b
}

fn root(parents: &mut [u32], mut member: u32) -> u32 {
    while parents[member as usize] != member {
        parents[member as usize] = parents[parents[member as usize] as usize];
        member = parents[member as usize];
    }
    member
}
