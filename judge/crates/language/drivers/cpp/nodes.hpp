// Follows call.hpp if the signature has a list or a tree, and so comes after the whole standard library.
// The node types may be the submission's own.

namespace judge_driver {

template <int links> struct Nodes {};

template <class Node> Node*& link(Nodes<1>, Node& node, int) { return node.next; }
template <class Node> Node*& link(Nodes<2>, Node& node, int side) { return side == 0 ? node.left : node.right; }

template <int links, class Node> void take(Nodes<links> kind, Node*& first) {
    std::vector<Node*> nodes(static_cast<Size>(read_word()));
    for (Node*& node : nodes) node = new Node{0};
    for (Node* node : nodes) {
        take(Integer(), node->val);
        for (int side = 0; side < links; side++) {
            Word target = read_word();
            link(kind, *node, side) = target < 0 ? nullptr : nodes[static_cast<Size>(target)];
        }
    }
    first = nodes.empty() ? nullptr : nodes.front();
}

template <int links, class Node> void give(Nodes<links> kind, Node* const& first) {
    std::vector<Node*> nodes;
    std::unordered_map<Node*, Word> positions = {{nullptr, -1}};
    auto meet = [&](Node* node) {
        if (positions.emplace(node, static_cast<Word>(nodes.size())).second) nodes.push_back(node);
    };
    meet(first);
    for (Size index = 0; index < nodes.size(); index++) {
        for (int side = 0; side < links; side++) meet(link(kind, *nodes[index], side));
    }
    write_word(static_cast<Word>(nodes.size()));
    for (Node* node : nodes) {
        give(Integer(), node->val);
        for (int side = 0; side < links; side++) write_word(positions[link(kind, *node, side)]);
    }
}

}  // namespace judge_driver
