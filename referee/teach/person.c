#include "referee/teach/person.h"

#include "referee/base/terminal.h"
#include "referee/narrate/position.h"
#include "referee/teach/advice_print.h"
#include "referee/teach/keyboard.h"

#include <ctype.h>

enum { MOST_DIGITS = 2, DELETE = 0x7f };
/* Without a limit, `yes s` would be asked for ever who gets a card. */
enum { MOST_PIPED_TRIES = 1000 };

typedef enum { REPLY_MOVE, REPLY_HINT, REPLY_SLIP, REPLY_RESUMED, REPLY_QUIT, REPLY_END } ReplyKind;

typedef struct {
    ReplyKind kind;
    Move move;
} Reply;

/* A seat is chosen by its number, and a card by its place in the list of legal moves, from 1. */
static int highest_choice(const Game *game) {
    Move legal[MAX_LEGAL];
    return game->picks_card ? game_legal(game, legal) : game->seats - 1;
}

static Move move_numbered(const Game *game, int number) {
    Move legal[MAX_LEGAL];
    if (!game->picks_card)
        return number < game->seats ? number : MOVE_NONE;
    return number >= 1 && number <= game_legal(game, legal) ? legal[number - 1] : MOVE_NONE;
}

static bool needs_enter(const Game *game) {
    return game->need == NEED_TARGET && highest_choice(game) > 9;
}

static void print_picks(const Person *person, const Game *game) {
    Move legal[MAX_LEGAL];
    int count = game_legal(game, legal);
    for (int index = 0; index < count; index++) {
        int seat = move_seat(legal[index]);
        if (index == 0 || seat != move_seat(legal[index - 1]))
            fprintf(person->out, "%s  From %s:", index ? "\n" : "", person->names->at[seat]);
        fprintf(person->out, "  %d for [%s]", index + 1, card_brief(game, move_card(legal[index])));
    }
    fputs("\n\n", person->out);
}

static void print_choices(FILE *out, const Game *game) {
    Move legal[MAX_LEGAL];
    int count = game_legal(game, legal);
    if (game->need == NEED_TURN) {
        fputs("h hits, s stays", out);
    } else if (game->picks_card) {
        fprintf(out, "1 to %d", count);
    } else {
        fputs("seat ", out);
        for (int seat = 0, listed = 0; seat < game->seats; seat++)
            if (game_is_legal(game, seat))
                fprintf(out, "%s%d", list_separator(listed++, count, " or "), seat);
    }
    fputs(needs_enter(game) ? ", then Enter" : "", out);
}

static void print_question(const Person *person, const Game *game) {
    const char *title = game->need == NEED_TARGET ? game_card(game, game->card)->title : NULL;
    if (!title)
        fprintf(person->out, "hit or stay on %d?", game_points(game, game->actor));
    else if (game->picked)
        fprintf(person->out, "%s %s's %s with which card?", title, person->names->at[move_seat(game->picked)],
                game_card(game, move_card(game->picked))->title);
    else if (game->picks_card)
        fprintf(person->out, "%s which card?", title);
    else if (game_asks_about_topic(game))
        fprintf(person->out, "keep the %s (seat %d), or use it against whom?", title, game->actor);
    else
        fprintf(person->out, "who gets the %s?", title);
}

static void prompt(const Person *person, const Game *game) {
    const Palette *palette = terminal_palette(person->out);
    if (game->picks_card)
        print_picks(person, game);
    fprintf(person->out, "%s%s, ", palette->bold, person->names->at[game->actor]);
    print_question(person, game);
    fprintf(person->out, "%s (", palette->reset);
    print_choices(person->out, game);
    fputs("; ? hints, q quits) ", person->out);
}

static bool is_separator(int key) {
    return key == ',' || (key > 0 && isspace(key));
}

static int next_key(Person *person) {
    fflush(person->out);
    for (;;) {
        int key = keyboard_next(person->loop);
        key = key > 0 ? tolower(key) : key;
        if (!person->word_rest || !*person->word_rest || key != *person->word_rest) {
            person->word_rest = NULL;
            return key;
        }
        person->word_rest++;
    }
}

static Reply move_if_legal(const Game *game, Move move) {
    return (Reply){game_is_legal(game, move) ? REPLY_MOVE : REPLY_SLIP, move};
}

static Reply read_key(Person *person, const Game *game, int key) {
    if (key > ' ' && key < DELETE)
        fputc(key, person->out);
    switch (key) {
    case 'h':
        person->word_rest = "it";
        return move_if_legal(game, MOVE_HIT);
    case 's':
        person->word_rest = "tay";
        return move_if_legal(game, MOVE_STAY);
    case '?':
        return (Reply){.kind = REPLY_HINT};
    case 'q':
        return (Reply){.kind = REPLY_QUIT};
    case KEY_END:
        return (Reply){.kind = REPLY_END};
    case KEY_RESUMED:
        return (Reply){.kind = REPLY_RESUMED};
    default:
        return move_if_legal(game, key >= '0' && key <= '9' ? move_numbered(game, key - '0') : MOVE_NONE);
    }
}

static Reply read_reply(Person *person, const Game *game) {
    int number = 0;
    for (int digits = 0;;) {
        int key = next_key(person);
        if (needs_enter(game) && key >= '0' && key <= '9') {
            fputc(key, person->out);
            number = 10 * number + key - '0';
            /* A number that is too long is still read to its end, so that its tail is no answer. */
            number = ++digits > MOST_DIGITS ? MAX_LEGAL + 1 : number;
        } else if (digits > 0 && digits <= MOST_DIGITS && (key == DELETE || key == '\b')) {
            fputs("\b \b", person->out);
            number /= 10;
            digits--;
        } else if (digits > 0 && (is_separator(key) || (key == KEY_END && !keyboard_is_terminal()))) {
            return move_if_legal(game, move_numbered(game, number));
        } else if (!is_separator(key)) {
            return read_key(person, game, key);
        }
    }
}

static void print_hint(const Person *person, const Game *game) {
    AdviceSheet sheet;
    advice_sheet_weigh(&sheet, game);
    fputc('\n', person->out);
    if (game->need == NEED_TARGET)
        fprintf(person->out, "  %s: %s\n\n", game_card(game, game->card)->title,
                rules_card_help(&game->rules, game->card));
    advice_sheet_print(person->out, &sheet, person->names);
    fputc('\n', person->out);
}

static void print_table(const Person *person, const Game *game) {
    fputc('\n', person->out);
    print_position(person->out, game, person->names);
    fputc('\n', person->out);
}

Move person_ask(Person *person, const Game *game, Problem *parting) {
    print_table(person, game);
    for (int tries = 0; tries < MOST_PIPED_TRIES; tries += !keyboard_is_terminal()) {
        prompt(person, game);
        Reply reply = read_reply(person, game);
        fputc('\n', person->out);
        switch (reply.kind) {
        case REPLY_MOVE:
            fputc('\n', person->out);
            return reply.move;
        case REPLY_HINT:
            print_hint(person, game);
            break;
        case REPLY_SLIP:
            fputs("  That is not one of the choices; try again.\n", person->out);
            break;
        case REPLY_RESUMED:
            print_table(person, game);
            break;
        case REPLY_QUIT:
        case REPLY_END:
            problem_format(parting, EXIT_DONE, "%s, so the game is left unfinished",
                           reply.kind == REPLY_QUIT ? "you quit" : "the input has ended");
            return MOVE_NONE;
        }
    }
    problem_format(parting, EXIT_USAGE, "the input gave no legal move in %d tries", MOST_PIPED_TRIES);
    return MOVE_NONE;
}
