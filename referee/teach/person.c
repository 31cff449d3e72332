#include "referee/teach/person.h"

#include "engine/original/cards.h"
#include "referee/base/terminal.h"
#include "referee/narrate/position.h"
#include "referee/teach/advice_print.h"
#include "referee/teach/keyboard.h"
#include "referee/teach/table_view.h"

#include <ctype.h>

enum { ONE_KEY_SEATS = 10, SEAT_DIGITS = 2, DELETE = 0x7f };
/* Without a limit, `yes s` would be asked for ever whom to freeze. */
enum { MOST_PIPED_TRIES = 1000 };

typedef enum { REPLY_MOVE, REPLY_HINT, REPLY_SLIP, REPLY_RESUMED, REPLY_QUIT, REPLY_END } ReplyKind;

typedef struct {
    ReplyKind kind;
    Move move;
} Reply;

static bool needs_enter(const Game *game) {
    return game->need == NEED_TARGET && game->seats > ONE_KEY_SEATS;
}

static void print_choices(FILE *out, const Game *game) {
    if (game->need == NEED_TURN) {
        fputs("h hits, s stays", out);
        return;
    }
    Move legal[MAX_SEATS];
    int left = game_legal(game, legal);
    fputs("seat ", out);
    for (int seat = 0; seat < game->seats; seat++)
        if (game_is_legal(game, seat)) {
            left--;
            fprintf(out, "%d%s", seat, left > 1 ? ", " : left == 1 ? " or " : "");
        }
    fputs(needs_enter(game) ? ", then Enter" : "", out);
}

static void prompt(const Person *person, const Game *game) {
    const Palette *palette = terminal_palette(person->out);
    fprintf(person->out, "%s%s, ", palette->bold, person->names->at[game->actor]);
    if (game->need == NEED_TURN)
        fprintf(person->out, "hit or stay on %d?", player_points(&game->players[game->actor]));
    else
        fprintf(person->out, "who gets the %s?", card_title(game->card));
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

static Reply seat_reply(const Game *game, int seat) {
    return move_if_legal(game, seat < game->seats ? seat : MOVE_NONE);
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
        return seat_reply(game, key >= '0' && key <= '9' ? key - '0' : MAX_SEATS);
    }
}

static Reply read_reply(Person *person, const Game *game) {
    int seat = 0;
    for (int digits = 0;;) {
        int key = next_key(person);
        if (needs_enter(game) && key >= '0' && key <= '9') {
            fputc(key, person->out);
            seat = 10 * seat + key - '0';
            /* A number that is too long is still read to its end, so that its tail is no answer. */
            seat = ++digits > SEAT_DIGITS ? MAX_SEATS : seat;
        } else if (digits > 0 && digits <= SEAT_DIGITS && (key == DELETE || key == '\b')) {
            fputs("\b \b", person->out);
            seat /= 10;
            digits--;
        } else if (digits > 0 && (is_separator(key) || (key == KEY_END && !keyboard_is_terminal()))) {
            return seat_reply(game, seat);
        } else if (!is_separator(key)) {
            return read_key(person, game, key);
        }
    }
}

static void print_hint(const Person *person, const Game *game) {
    AdviceSheet sheet;
    advice_sheet_weigh(&sheet, game);
    fputc('\n', person->out);
    advice_sheet_print(person->out, &sheet, person->names);
    fputc('\n', person->out);
}

static void print_table(const Person *person, const Game *game) {
    fputc('\n', person->out);
    table_view_print(person->out, game, person->names);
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
