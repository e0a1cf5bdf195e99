//! `b2DynamicTree`.

use std::ffi::{c_int, c_void};

use boxdd_sys::ffi::*;

use super::vector;
use crate::harness::{Knob, Settings};
use crate::peers::{Change, LiveTree, MARGIN, Tree};
use crate::scenes::{Aabb, Vec2};

/// `enlarge` is the way of Box2D's world: grow the ancestors, then rebuild those that grew.
const UPDATE: Knob = Knob { name: "update", values: &["enlarge", "reinsert"], first: "enlarge" };

pub struct DynamicTree {
    tree: b2DynamicTree,
    proxies: Vec<c_int>,
    enlarges: bool,
}

impl DynamicTree {
    pub(super) fn of_boxes(boxes: &[Aabb]) -> Self {
        let mut built = Self {
            // SAFETY: the call has no preconditions.
            tree: unsafe { b2DynamicTree_Create(boxes.len() as c_int) },
            proxies: Vec::with_capacity(boxes.len()),
            enlarges: false,
        };
        (0..).zip(boxes).for_each(|(leaf, &bounds)| built.insert(leaf, bounds));
        // SAFETY: the tree is live.
        unsafe { b2DynamicTree_Rebuild(&mut built.tree, true) };
        built
    }

    /// The least fraction that `test` gives for any leaf.
    pub(super) fn closest<F: Fn(usize, &b2RayCastInput) -> b2CastOutput>(
        &self,
        origin: Vec2,
        motion: Vec2,
        test: F,
    ) -> Option<f32> {
        unsafe extern "C" fn call<F: Fn(usize, &b2RayCastInput) -> b2CastOutput>(
            ray: *const b2RayCastInput,
            _: c_int,
            leaf: u64,
            search: *mut c_void,
        ) -> f32 {
            const IGNORE: f32 = -1.0;
            // SAFETY: Box2D passes a valid ray, and the context below, which nothing else uses meanwhile.
            let (ray, (test, nearest)) =
                unsafe { (&*ray, &mut *search.cast::<(F, Option<f32>)>()) };
            let output = test(leaf as usize, ray);
            if output.hit { *nearest.insert(output.fraction) } else { IGNORE }
        }

        let ray = b2RayCastInput {
            origin: vector(origin),
            translation: vector(motion),
            maxFraction: 1.0,
        };
        let mut search = (test, None::<f32>);
        // SAFETY: the tree is live, and `call` gets the context it expects.
        unsafe {
            b2DynamicTree_RayCast(
                &self.tree,
                &ray,
                u64::MAX,
                Some(call::<F>),
                (&raw mut search).cast(),
            )
        };
        search.1
    }

    fn create_proxy(&mut self, leaf: u32, bounds: Aabb) -> c_int {
        // SAFETY: the tree is live.
        unsafe { b2DynamicTree_CreateProxy(&mut self.tree, aabb(bounds), 1, leaf.into()) }
    }
}

impl Tree for DynamicTree {
    const NAME: &str = super::NAME;
    const KNOBS: &[Knob] = &[MARGIN, UPDATE];
    const PRESETS: &[&str] = &["update=enlarge margin=0", "update=reinsert margin=0.8"];

    fn build(boxes: &[Aabb], settings: &Settings) -> Self {
        let mut built = Self::of_boxes(boxes);
        built.enlarges = settings.get(&UPDATE) == "enlarge";
        built
    }

    fn update(&mut self, change: &Change) {
        for &leaf in change.replaced {
            // SAFETY: the proxy is live, and its number is overwritten at once.
            unsafe { b2DynamicTree_DestroyProxy(&mut self.tree, self.proxies[leaf as usize]) };
            self.proxies[leaf as usize] = self.create_proxy(leaf, change.boxes[leaf as usize]);
        }
        change.moved_but_not_replaced().for_each(|(leaf, bounds)| self.relocate(leaf, bounds));
        self.tidy();
    }

    fn query(
        &mut self,
        queries: impl Iterator<Item = (u32, Aabb)>,
        mut visit: impl FnMut(u32, u32),
    ) {
        for (query, bounds) in queries {
            query_all(&self.tree, bounds, |leaf| visit(query, leaf));
        }
    }
}

impl LiveTree for DynamicTree {
    fn insert(&mut self, leaf: u32, bounds: Aabb) {
        let proxy = self.create_proxy(leaf, bounds);
        self.proxies.push(proxy);
    }

    fn relocate(&mut self, leaf: u32, bounds: Aabb) {
        let relocate =
            if self.enlarges { b2DynamicTree_EnlargeProxy } else { b2DynamicTree_MoveProxy };
        // SAFETY: the tree and the proxy are live.
        unsafe { relocate(&mut self.tree, self.proxies[leaf as usize], aabb(bounds)) };
    }

    fn tidy(&mut self) {
        if self.enlarges {
            // SAFETY: the tree is live.
            unsafe { b2DynamicTree_Rebuild(&mut self.tree, false) };
        }
    }

    fn cast_ray(&self, origin: Vec2, motion: Vec2, circles: &[(Vec2, f32)]) -> Option<f32> {
        self.closest(origin, motion, |leaf, ray| {
            let (centre, radius) = circles[leaf];
            // SAFETY: the pointers come from references.
            unsafe { b2RayCastCircle(&b2Circle { center: vector(centre), radius }, ray) }
        })
    }
}

impl Drop for DynamicTree {
    fn drop(&mut self) {
        // SAFETY: the tree is live until here.
        unsafe { b2DynamicTree_Destroy(&mut self.tree) };
    }
}

fn query_all<F: FnMut(u32)>(tree: &b2DynamicTree, bounds: Aabb, mut visit: F) {
    unsafe extern "C" fn call<F: FnMut(u32)>(_: c_int, leaf: u64, visit: *mut c_void) -> bool {
        // SAFETY: this is the closure below, which nothing else uses meanwhile.
        unsafe { (*visit.cast::<F>())(leaf as u32) };
        true
    }
    // SAFETY: the tree is live, and `call` gets the context it expects.
    unsafe { b2DynamicTree_QueryAll(tree, aabb(bounds), Some(call::<F>), (&raw mut visit).cast()) };
}

fn aabb(Aabb { min, max }: Aabb) -> b2AABB {
    b2AABB { lowerBound: vector(min), upperBound: vector(max) }
}
