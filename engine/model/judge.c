/* Best-first expectimax on a graph, in which all orders of the same cards meet in one node. Each pass backs
 * the leaves' values up to the root, spreads the chance of being reached down again, and expands the leaves
 * that matter most. Each seat chooses what is best for itself. */
#include "engine/model/judge.h"

#include "engine/model/game_hash.h"
#include "engine/model/lookahead.h"

#include <math.h>
#include <stdlib.h>

/* A wider margin would only hide that the figure is the model's. */
static const double WIDEST_MARGIN = 0.02;

/* A move that trails by this much gets half the attention of the best. */
static const double CLOSE_GAP = 0.015;

/* Every move's chance is shown, so at the root even the worst gets this much. */
static const double LEAST_ROOT_SHARE = 0.3;

/* A tiny pile can be reshuffled for ever within one round. */
enum { MOST_DRAWS = 60 };

/* Most edges lead to a known node or to the end of the game, and cost little. */
enum { EDGES_PER_NODE = 12 };

/* The quarter octaves by which leaves are ranked. */
enum { RANKS = 1024 };

typedef struct {
    uint64_t key;
    double low, high; /* Bounds on the chance of the seat that is asked at the root. */
    double reach;     /* The chance of getting here, with some for moves that are nearly best. */
    int32_t parent;   /* With `step`, a Card or Move: one way to get here. */
    int32_t first_edge;
    uint16_t step, pass;
    uint8_t edges; /* 0 for a leaf. */
    uint8_t need, actor, draws;
    bool is_open; /* A leaf that can be expanded. */
    bool is_later_round;
} Node;

typedef struct {
    int32_t node;
    int32_t copies; /* Of the card that leads there. */
} Edge;

/* Node s, for each seat s, is a game that s has won. The root comes next. */
typedef struct {
    const Game *root;
    int seats;
    int budget; /* What is left. */
    Node *nodes;
    double *chances; /* For each node, by seat. */
    Edge *edges;
    int32_t *table; /* Nodes by key; 0 is a free slot. */
    int32_t *order; /* The expanded nodes, each after its children. */
    int node_count, estimated, edge_count, most_edges, order_count;
    size_t table_mask;
    uint16_t pass;
    Model model;
    Batch batch;
} Graph;

static double *chances_of(const Graph *graph, int node) {
    return graph->chances + (size_t)node * (size_t)graph->seats;
}

static void take_step(Game *game, int step) {
    if (game->need == NEED_CARD)
        game_draw(game, (Card)step, NULL);
    else
        game_move(game, step, NULL);
}

/* A Game is ten times the size of a node, so it is played again from the root when it is needed. */
static void replay(const Graph *graph, int node, Game *game) {
    if (node == graph->seats) {
        *game = *graph->root;
        return;
    }
    replay(graph, graph->nodes[node].parent, game);
    take_step(game, graph->nodes[node].step);
}

/* The seat that has won, or that is the last in the round and wins by staying. Else NO_SEAT. */
static int sure_winner(const Game *game) {
    if (game->need == NEED_NOTHING)
        return game_winner(game);
    if (game->need != NEED_TURN || game->active != 1U << game->actor ||
        game_standing(game, game->actor) < game->rules.target)
        return NO_SEAT;
    Game stayed = *game;
    game_move(&stayed, MOVE_STAY, NULL);
    return stayed.need == NEED_NOTHING && game_winner(&stayed) == game->actor ? game->actor : NO_SEAT;
}

/* The chances are there once the batch has finished. */
static void estimate(Graph *graph, const Game *game, double *chances) {
    graph->budget -= graph->seats;
    if (game->need != NEED_TARGET) {
        batch_add(&graph->batch, game, chances);
        return;
    }
    /* The model first settles where the card goes, which costs more the more ways there are. */
    Move legal[MAX_LEGAL];
    graph->budget -= game_legal(game, legal) * (game_analysis(game)->settles_by_aim ? 1 : graph->seats);
    lookahead_position(&graph->model, game, 0, chances);
}

static int node_after(Graph *graph, int parent, const Game *before, int step) {
    Game game = *before;
    take_step(&game, step);
    int winner = sure_winner(&game);
    if (winner != NO_SEAT)
        return winner;
    /* With the draws in the key, no line comes back to a node that it has passed. */
    int draws = graph->nodes[parent].draws + (before->need == NEED_CARD);
    uint64_t key = game_hash(&game, (uint64_t)draws);
    size_t slot = key & graph->table_mask;
    for (; graph->table[slot]; slot = (slot + 1) & graph->table_mask)
        if (graph->nodes[graph->table[slot]].key == key)
            return graph->table[slot];
    int node = graph->table[slot] = graph->node_count++;
    graph->nodes[node] = (Node){.key = key,
                                .high = 1,
                                .parent = parent,
                                .step = (uint16_t)step,
                                .need = game.need,
                                .actor = game.actor,
                                .draws = (uint8_t)draws,
                                .is_open = game.round == graph->root->round && draws < MOST_DRAWS,
                                .is_later_round = game.round != graph->root->round};
    estimate(graph, &game, chances_of(graph, node));
    return node;
}

static void expand(Graph *graph, int index) {
    Game game;
    replay(graph, index, &game);
    Node *node = &graph->nodes[index];
    node->first_edge = graph->edge_count;
    node->is_open = false;
    Edge *edges = graph->edges + graph->edge_count;
    if (game.need == NEED_CARD) {
        for (Card card = 0; card < MAX_KINDS; card++)
            if (game.deck.count[card] > 0)
                edges[node->edges++] = (Edge){node_after(graph, index, &game, card), game.deck.count[card]};
    } else {
        Move legal[MAX_LEGAL];
        int count = game_legal(&game, legal);
        /* The referee gives the first move for a seat that has forfeited. */
        if (game_has_forfeited(&game, game.actor) && index != graph->seats)
            count = 1;
        for (int move = 0; move < count; move++)
            edges[node->edges++] = (Edge){node_after(graph, index, &game, legal[move]), 1};
    }
    graph->edge_count += node->edges;
}

static void finish_estimates(Graph *graph) {
    batch_finish(&graph->batch);
    for (; graph->estimated < graph->node_count; graph->estimated++) {
        Node *node = &graph->nodes[graph->estimated];
        if (!node->is_later_round)
            continue;
        double chance = chances_of(graph, graph->estimated)[graph->root->actor];
        node->low = fmax(0, chance - JUDGE_LATER_ROUND_DOUBT);
        node->high = fmin(1, chance + JUDGE_LATER_ROUND_DOUBT);
    }
}

static void back_up_draw(Graph *graph, Node *node, double *chances) {
    const Edge *edges = graph->edges + node->first_edge;
    double low = 0;
    double high = 0;
    int cards = 0;
    memset(chances, 0, (size_t)graph->seats * sizeof *chances);
    for (const Edge *edge = edges; edge < edges + node->edges; edge++) {
        cards += edge->copies;
        low += edge->copies * graph->nodes[edge->node].low;
        high += edge->copies * graph->nodes[edge->node].high;
        for (int seat = 0; seat < graph->seats; seat++)
            chances[seat] += edge->copies * chances_of(graph, edge->node)[seat];
    }
    node->low = low / cards;
    node->high = high / cards;
    for (int seat = 0; seat < graph->seats; seat++)
        chances[seat] /= cards;
}

/* In a duel the rival does its worst. Among more seats, a rival's best move may also help us. */
static void back_up_choice(Graph *graph, Node *node, double *chances) {
    const Edge *edges = graph->edges + node->first_edge;
    bool is_ours = node->actor == graph->root->actor;
    int best = edges[0].node;
    node->low = graph->nodes[best].low;
    node->high = graph->nodes[best].high;
    for (const Edge *edge = edges + 1; edge < edges + node->edges; edge++) {
        const Node *child = &graph->nodes[edge->node];
        if (chances_of(graph, edge->node)[node->actor] > chances_of(graph, best)[node->actor])
            best = edge->node;
        if ((child->low > node->low) == is_ours)
            node->low = child->low;
        if ((child->high > node->high) == (is_ours || graph->seats > 2))
            node->high = child->high;
    }
    memcpy(chances, chances_of(graph, best), (size_t)graph->seats * sizeof *chances);
}

static void back_up(Graph *graph, int index) {
    Node *node = &graph->nodes[index];
    node->pass = graph->pass;
    for (int edge = node->first_edge; edge < node->first_edge + node->edges; edge++) {
        Node *child = &graph->nodes[graph->edges[edge].node];
        child->reach = 0;
        if (child->edges > 0 && child->pass != graph->pass)
            back_up(graph, graph->edges[edge].node);
    }
    (node->need == NEED_CARD ? back_up_draw : back_up_choice)(graph, node, chances_of(graph, index));
    graph->order[graph->order_count++] = index;
}

/* How much of a choice's reach goes to one of its moves: none once its bounds show that it is no better. */
static double share_of_move(const Graph *graph, int index, int child) {
    const Node *node = &graph->nodes[index];
    double gap = (chances_of(graph, index)[node->actor] - chances_of(graph, child)[node->actor]) / CLOSE_GAP;
    double share = 1 / (1 + gap * gap);
    if (index == graph->seats)
        return LEAST_ROOT_SHARE + (1 - LEAST_ROOT_SHARE) * share;
    if (node->actor == graph->root->actor)
        return graph->nodes[child].high <= node->low ? 0 : share;
    return graph->seats == 2 && graph->nodes[child].low >= node->high ? 0 : share;
}

static void spread_reach(Graph *graph) {
    graph->nodes[graph->seats].reach = 1;
    for (int place = graph->order_count - 1; place >= 0; place--) {
        int index = graph->order[place];
        const Node *node = &graph->nodes[index];
        if (node->reach == 0 || (node->low == node->high && index != graph->seats))
            continue;
        const Edge *edges = graph->edges + node->first_edge;
        int cards = 0;
        for (const Edge *edge = edges; edge < edges + node->edges; edge++)
            cards += edge->copies;
        for (const Edge *edge = edges; edge < edges + node->edges; edge++)
            graph->nodes[edge->node].reach +=
                node->reach * (node->need == NEED_CARD ? (double)edge->copies / cards
                                                       : share_of_move(graph, index, edge->node));
    }
}

/* What expanding the node would be worth for its cost, as a rank; 0 if it is of no use. The model errs most
 * where the game is open, and a turn is cheap since it has two children. */
static int rank_of(const Graph *graph, int index) {
    const Node *node = &graph->nodes[index];
    if (!node->is_open || node->reach == 0)
        return 0;
    double chance = chances_of(graph, index)[graph->root->actor];
    double doubt = 0.05 + chance * (1 - chance);
    float worth = (float)(node->reach * doubt * (node->need == NEED_TURN ? 2 : 1));
    uint32_t bits = 0;
    memcpy(&bits, &worth, sizeof bits);
    return bits >> 21 ? (int)(bits >> 21) : 1;
}

static bool has_room(const Graph *graph) {
    return graph->budget > 0 && graph->edge_count < graph->most_edges;
}

/* Expands the best leaves, a third as many as have been expanded so far. Returns whether there were any. */
static bool grow(Graph *graph) {
    int counts[RANKS] = {0};
    int nodes = graph->node_count;
    for (int index = graph->seats; index < nodes; index++)
        counts[rank_of(graph, index)]++;
    int least = RANKS;
    int chosen = 0;
    while (least > 1 && chosen <= graph->order_count / 3)
        chosen += counts[--least];
    for (int index = graph->seats; index < nodes && has_room(graph); index++)
        if (rank_of(graph, index) >= least)
            expand(graph, index);
    return chosen > 0;
}

static void search(Graph *graph) {
    const Game *root = graph->root;
    for (int seat = 0; seat < graph->seats; seat++) {
        graph->nodes[seat] = (Node){.low = seat == root->actor, .high = seat == root->actor};
        chances_of(graph, seat)[seat] = 1;
    }
    graph->nodes[graph->seats] = (Node){.need = root->need, .actor = root->actor};
    graph->node_count = graph->seats + 1;
    batch_start(&graph->batch, &graph->model);
    expand(graph, graph->seats);
    do {
        finish_estimates(graph);
        graph->pass++;
        graph->order_count = 0;
        back_up(graph, graph->seats);
        spread_reach(graph);
    } while (has_room(graph) && grow(graph));
}

/* Between equal moves the champion's stands, since it then plays for points. */
static void read_root(const Graph *graph, Judgement *judgement) {
    Advice *advice = &judgement->advice;
    for (int index = 0; index < advice->count; index++) {
        int child = graph->edges[index].node;
        const Node *node = &graph->nodes[child];
        double win = node->low == node->high ? node->low : chances_of(graph, child)[graph->root->actor];
        double margin = fmax(win - node->low, node->high - win);
        advice->win[index] = win;
        judgement->margin[index] = margin <= WIDEST_MARGIN ? margin : NAN;
    }
    for (int index = 0; index < advice->count; index++)
        if (advice->win[index] > advice->win[advice->best])
            advice->best = index;
}

bool judge_position(const Game *game, int budget, Judgement *judgement) {
    *judgement = (Judgement){0};
    advice_for(game, &judgement->advice);
    if (!game_has_race(game))
        return true;
    /* The last expansion may overdraw the budget. */
    size_t most_nodes = (size_t)budget / game->seats + game->seats + 2 + MAX_LEGAL;
    size_t slots = 1;
    while (slots < 2 * most_nodes)
        slots *= 2;
    Graph graph = {.root = game,
                   .seats = game->seats,
                   .budget = budget,
                   .nodes = malloc(most_nodes * sizeof(Node)),
                   .chances = calloc(most_nodes * game->seats, sizeof(double)),
                   .edges = malloc((most_nodes * EDGES_PER_NODE + MAX_LEGAL) * sizeof(Edge)),
                   .table = calloc(slots, sizeof(int32_t)),
                   .order = malloc(most_nodes * sizeof(int32_t)),
                   .most_edges = (int)most_nodes * EDGES_PER_NODE,
                   .table_mask = slots - 1,
                   .model = model_champion(game)};
    bool has_memory = graph.nodes && graph.chances && graph.edges && graph.table && graph.order;
    if (has_memory) {
        search(&graph);
        read_root(&graph, judgement);
    }
    free(graph.nodes);
    free(graph.chances);
    free(graph.edges);
    free(graph.table);
    free(graph.order);
    return has_memory;
}

bool judge_second_opinion(const Game *game, Move played, int budget, Advice *advice) {
    advice_for(game, advice);
    if (budget == 0 || advice->move[advice->best] == played)
        return true;
    Judgement judgement;
    bool has_memory = judge_position(game, budget, &judgement);
    *advice = judgement.advice;
    return has_memory;
}
