#include "tests/ratings/coverage.h"

#define FIVE "ann bob cy di fay"
#define MIXED "racer counter ann low random"

const Scenario POOLING_SCENARIOS[] = {
    {"round robin of equals", 4, .runs = {{FIVE, .games = 600}}},
    {"duel of equals", 2, .runs = {{"ann bob", .games = 400}}},
    {"round robin, one breaks part way", 4, .runs = {{FIVE, 600, NULL, "fay", .breakage = BREAKS_FOR_GOOD}}},
    {"gauntlet, an old bot breaks in it", 4, .watched = "erin",
     .runs = {{FIVE, .games = 600}, {FIVE " erin", 600, "erin", "fay", .breakage = BREAKS_FOR_GOOD}}},
    {"the same at two seats", 2, .watched = "erin",
     .runs = {{FIVE, .games = 600}, {FIVE " erin", 400, "erin", "fay", .breakage = BREAKS_FOR_GOOD}}},
    {"gauntlet, an old bot crashes at random", 4, .watched = "erin",
     .runs = {{FIVE, .games = 600}, {FIVE " erin", 600, "erin", "fay", .breakage = BREAKS_AT_RANDOM}}},
    {"gauntlet, an old bot crashes when losing", 4, .watched = "erin",
     .runs = {{FIVE, .games = 600}, {FIVE " erin", 600, "erin", "fay", .breakage = BREAKS_WHEN_LOSING}}},
    {"one crashes whenever it is losing", 4, .watched = "fay",
     .runs = {{FIVE, 600, NULL, "fay", .breakage = BREAKS_WHEN_LOSING}}},
    {"four runs on one seed, a version changes nothing", 4, .share_one_seed = true,
     .runs = {{FIVE "@1", .games = 300},
              {FIVE "@2", .games = 300},
              {FIVE "@3", .games = 300},
              {FIVE "@4", .games = 300}}},
    {"four runs on one seed, a version changes play", 4, .share_one_seed = true,
     .runs = {{FIVE " high@1", .games = 300},
              {FIVE " high@2", .games = 300},
              {FIVE " high@3", .games = 300},
              {FIVE " high@4", .games = 300}}},
    {"mixed field with a hopeless bot", 4, .runs = {{MIXED, .games = 1000}}},
    {"mixed field over four weeks, one breaks", 4, .watched = "erin",
     .runs = {{"racer counter ann bob high@1", .games = 400},
              {"racer counter ann bob high@1 erin", 300, "erin", "bob", .breakage = BREAKS_FOR_GOOD},
              {"racer counter ann high@2 erin", 300, .gauntlet = "high"},
              {"racer counter ann high@2 erin low", .games = 400}}},
    {0},
};

const Scenario LUCK_SCENARIOS[] = {
    {"mixed field, 4 seats", 4, .runs = {{MIXED " high bob", .games = 560}}},
    {"mixed field, 2 seats", 2, .runs = {{"racer counter ann high", .games = 360}}},
    {"mixed field, 6 seats", 6, .runs = {{MIXED " high bob", .games = 420}}},
    {"five bots with random, a short run", 4, .runs = {{MIXED, .games = 200}}},
    {"equals, 20 games each", 4, .runs = {{"ann bob cy di", .games = 20}}},
    {"equals, 100 games each", 4, .runs = {{"ann bob cy di", .games = 100}}},
    {"gauntlet, an old bot crashes at random", 4, .watched = "erin",
     .runs = {{FIVE, .games = 200}, {FIVE " erin", 200, "erin", "fay", .breakage = BREAKS_AT_RANDOM}}},
    {"one crashes whenever it is losing", 4, .watched = "fay",
     .runs = {{FIVE, 300, NULL, "fay", .breakage = BREAKS_WHEN_LOSING}}},
    {0},
};

const Scenario SEQUEL_SCENARIOS[] = {
    {"vengeance, mixed field, 2 seats", 2, .runs = {{"racer counter ann high", .games = 180}},
     .rules = RULES_VENGEANCE},
    {"vengeance, mixed field, 4 seats", 4, .runs = {{MIXED, .games = 200}}, .rules = RULES_VENGEANCE},
    {"brutal, mixed field, 4 seats", 4, .runs = {{MIXED, .games = 200}}, .rules = RULES_BRUTAL},
    {0},
};
