//! The parents of forgotten nodes, in about a byte each.
//!
//! Nodes that are expanded in order have parents that never fall. So each keeps only its parent's low
//! byte, and a short list says where the rest of the number rises (Elias 1974).

use super::node::NodeId;

#[derive(Default)]
pub(super) struct Parents {
    low_bytes: Vec<u8>,
    /// The first node whose parent has reached each multiple of 256.
    rises: Vec<u32>,
}

impl Parents {
    /// The order that parents must come in, with none first.
    pub fn rank(parent: NodeId) -> u32 {
        parent.0.wrapping_add(1)
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.low_bytes.len()
    }

    pub fn bytes(&self) -> usize {
        self.low_bytes.len() + size_of_val(&self.rises[..])
    }

    #[inline]
    pub fn push(&mut self, parent: NodeId) {
        let (rank, node) = (Self::rank(parent), self.len() as u32);
        self.rises.resize((rank >> 8) as usize, node);
        self.low_bytes.push(rank as u8);
    }

    pub fn of(&self, node: NodeId) -> NodeId {
        let high = self.rises.partition_point(|&first| first <= node.0) as u32;
        NodeId((high << 8 | u32::from(self.low_bytes[node.index()])).wrapping_sub(1))
    }
}
