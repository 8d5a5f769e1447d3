// A least T-join by LEMON's weighted perfect matching. Each button is two nodes and an edge. The nodes at one light are
// joined by free edges, with one more node where its parity needs it. The input is the number of lights, whether each
// is wrong, and then the two lights and the cost of each button. Only the matching is timed, not the making of its graph.
#include <lemon/matching.h>
#include <lemon/smart_graph.h>
#include <vector>

#include "harness.h"

using Graph = lemon::SmartGraph;
using Weights = Graph::EdgeMap<long long>;

int main() {
  size_t count;
  const uint32_t *input = read_input(&count);
  const uint32_t lights = input[0], *is_wrong = input + 1, *button = is_wrong + lights;
  Graph graph;
  Weights weights(graph);
  std::vector<std::vector<Graph::Node>> nodes(lights);
  std::vector<Graph::Edge> buttons;
  auto add_node = [&](uint32_t light) {
    Graph::Node node = graph.addNode();
    for (Graph::Node other : nodes[light]) weights.set(graph.addEdge(node, other), 0);
    nodes[light].push_back(node);
    return node;
  };
  for (; button < input + count; button += 3) {
    buttons.push_back(graph.addEdge(add_node(button[0]), add_node(button[1])));
    weights.set(buttons.back(), -(long long)button[2]);
  }
  for (uint32_t light = 0; light < lights; light++)
    if (nodes[light].size() % 2 != is_wrong[light]) add_node(light);

  std::vector<uint32_t> presses(buttons.size());
  while (another_run()) {
    start_clock();
    lemon::MaxWeightedPerfectMatching<Graph, Weights> matching(graph, weights);
    if (!matching.run()) return 1;
    for (size_t i = 0; i < buttons.size(); i++) presses[i] = matching.matching(buttons[i]);
    stop_clock();
    write_answer(presses.data(), presses.size());
  }
}
