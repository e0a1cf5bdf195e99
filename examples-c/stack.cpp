// An engine loop: graze2d finds the contacts, and a small solver of the engine's own brings a stack of boxes to rest.

#include <algorithm>
#include <cmath>
#include <map>
#include <tuple>

#include "graze2d.hpp"

struct Vector {
    float x, y;
    Vector operator+(Vector v) const { return {x + v.x, y + v.y}; }
    Vector operator-(Vector v) const { return {x - v.x, y - v.y}; }
    Vector operator*(float by) const { return {x * by, y * by}; }
    Vector left() const { return {-y, x}; }
    float dot(Vector v) const { return x * v.x + y * v.y; }
};

struct Entity {
    graze::Body body;
    graze_pose pose;
    float inverse_mass, inverse_inertia;
    Vector velocity{};
    float spin = 0;

    Vector arm(Vector point) const { return point - graze::to<Vector>(pose.position); }
    Vector velocity_at(Vector point) const { return velocity + arm(point).left() * spin; }
    float give(Vector point, Vector along) const {
        float lever = arm(point).left().dot(along);
        return inverse_mass + inverse_inertia * lever * lever;
    }
    void advance(float time) { pose = graze::pose(graze::to<Vector>(pose.position) + velocity * time, pose.angle + spin * time); }
    void push(Vector point, Vector impulse) {
        velocity = velocity + impulse * inverse_mass;
        spin += inverse_inertia * arm(point).left().dot(impulse);
    }
};

struct Constraint {
    Entity *a, *b;
    Vector point, normal;
    float depth, pressure = 0, friction = 0;

    void apply(Vector impulse) { a->push(point, impulse * -1), b->push(point, impulse); }
    // Brings the speed along an axis to `target`, as far as the summed impulse may stay within its limits.
    void solve(Vector along, float target, float &sum, float least, float most) {
        float speed = (b->velocity_at(point) - a->velocity_at(point)).dot(along), before = sum;
        sum = std::clamp(sum + (target - speed) / (a->give(point, along) + b->give(point, along)), least, most);
        apply(along * (sum - before));
    }
};

// A contact point keeps this name from one step to the next, so that it can start from its last impulses.
using Name = std::tuple<graze::Body, graze::Body, uint32_t, uint32_t, uint32_t>;
using Constraints = std::map<Name, Constraint>;

constexpr float step = 1.0f / 60, gravity = -10, grip = 0.6f, margin = 0.1f, slack = 0.005f;
constexpr int boxes = 6, passes = 20;

static Constraints constrain(graze::List<graze::BodyContact> contacts, std::vector<Entity> &entities, const Constraints &previous) {
    Constraints constraints;
    for (const graze::BodyContact &found : contacts) {
        const graze_contact &contact = found.contact;
        for (uint32_t i = 0; i < contact.point_count; i++) {
            const graze_contact_point &at = contact.points[i];
            Name name{found.a(), found.b(), contact.part_a, contact.part_b, at.id};
            Constraint next{&entities[found.user_a], &entities[found.user_b], graze::to<Vector>(at.point),
                            graze::to<Vector>(contact.normal), at.depth};
            if (auto old = previous.find(name); old != previous.end()) {
                next.pressure = old->second.pressure;
                next.friction = old->second.friction;
                next.apply(next.normal * next.pressure + next.normal.left() * next.friction);
            }
            constraints.emplace(name, next);
        }
    }
    return constraints;
}

static void solve(Constraints &constraints) {
    for (int pass = 0; pass < passes; pass++)
        for (auto &[name, each] : constraints) {
            // A gap may close within this step. An overlap beyond the slack is undone gently.
            float parting = each.depth < 0 ? each.depth : 0.2f * std::max(each.depth - slack, 0.0f);
            each.solve(each.normal, parting / step, each.pressure, 0, INFINITY);
            each.solve(each.normal.left(), 0, each.friction, -grip * each.pressure, grip * each.pressure);
        }
}

int main() {
    graze::World world = *graze::World::create();
    std::vector<Entity> entities;
    auto add = [&](graze::Shape shape, float inverse_mass) {
        graze::BodyOptions options;
        options.user = entities.size();
        entities.push_back({*world.create_body(shape, options), shape.pose, inverse_mass, 6 * inverse_mass});
    };
    add(graze::box({-20, -1}, {20, 0}), 0);
    for (int i = 0; i < boxes; i++)
        add(graze::box({-0.5f, -0.5f}, {0.5f, 0.5f}).at({i % 2 ? 0.05f : -0.05f, 0.6f + 1.1f * float(i)}).turned(0.02f), 1);

    std::vector<graze::BodyContact> buffer;
    Constraints constraints;
    for (int frame = 0; frame < 600; frame++) {
        for (Entity &entity : entities)
            if (entity.inverse_mass > 0) entity.velocity.y += gravity * step;
        constraints = constrain(world.contacts(margin, buffer), entities, constraints);
        solve(constraints);
        for (Entity &entity : entities) entity.advance(step);
        world.set_poses(entities, &Entity::body, &Entity::pose).check();
    }

    const Entity &top = entities.back();
    float speed = std::sqrt(top.velocity.dot(top.velocity));
    std::printf("the top box is at height %.3f, with speed %.4f\n", top.pose.position.y, speed);
    return std::abs(top.pose.position.y - (boxes - 0.5f)) < 0.01f && speed < 0.001f ? EXIT_SUCCESS : EXIT_FAILURE;
}
