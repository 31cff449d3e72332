/* Opening a bot's code takes these steps, under the folder's build lock if it has a build: find its files,
 * apply what is known of earlier writes, build, find the files again and set the difference down to the
 * build, and keep a copy. Releasing it finds them a last time, and sets the difference down to the bot. */
#include "referee/roster/code.h"

#include "referee/base/digest.h"
#include "referee/base/files.h"
#include "referee/base/memory.h"
#include "referee/base/notice.h"
#include "referee/roster/bytecode.h"
#include "referee/roster/listed.h"
#include "referee/roster/survey.h"
#include "referee/roster/workspace.h"
#include "referee/roster/written.h"

#include <unistd.h>

/* A run may be waiting behind several others, each with a build of its own. */
enum { BUILDS_WAITED_FOR = 4, MOST_TRIES = 3 };

static Code *open_codes;

/* Replaces the parts with the files as they are now, and hands back the old ones. */
static Parts survey_again(Code *code) {
    Parts before = code->parts;
    Problem ignored;
    code->parts = (Parts){0};
    words_free(&code->listed);
    /* Before a build, `files` may well match nothing yet. */
    listed_files(&code->listed, code->subject.dir, &code->subject.files, &ignored);
    survey_parts(&code->parts, &code->subject, &code->listed, &before);
    return before;
}

static void settle(Code *code, const Parts *before, Writer writer) {
    Words relearned = {0};
    written_settle(&code->parts, before, writer, writer == BY_BUILD ? NULL : &relearned);
    for (int index = 0; index < relearned.count; index++)
        notice("%s in %s changed while its bot was playing. That is taken for the bot's own learning, and "
               "makes no new version",
               relearned.at[index], code->subject.root);
    words_free(&relearned);
    if (!code->subject.is_private)
        ledger_update(&code->parts, code->subject.root);
}

/* Takes in what earlier runs wrote down, and what runs that are going on or were killed could not. */
static void recall_writes(Code *code) {
    const char *root = code->subject.root;
    Parts ledger = {0};
    char *path = path_join(root, WRITTEN_LEDGER);
    ledger_read(&ledger, path, root);
    written_recall(&code->parts, &ledger);
    parts_free(&ledger);
    free(path);
    Words markers = {0};
    workspace_other_markers(&markers, &path, code->key);
    for (int index = 0; index < markers.count; index++) {
        ledger_read(&ledger, markers.at[index], root);
        if (ledger.count > 0)
            settle(code, &ledger, BY_UNSEEN_BOT);
        parts_free(&ledger);
    }
    if (path)
        unlink(path);
    words_free(&markers);
    free(path);
}

static char *built_state(const Code *code) {
    Digest digest;
    digest_start(&digest);
    const Words *lists[] = {&code->subject.build, &code->subject.env};
    for (int list = 0; list < COUNT_OF(lists); list++)
        for (int index = 0; index < lists[list]->count; index++)
            digest_add(&digest, lists[list]->at[index]);
    for (int index = 0; index < code->parts.count; index++) {
        const Part *part = &code->parts.at[index];
        const FileHash *hash = part->kind == PART_DATA ? &part->stands_for : &part->hash;
        if (!same_string(hash->text, NO_FILE)) {
            digest_add(&digest, part->name);
            digest_add(&digest, hash->text);
        }
    }
    return digest_finish(&digest);
}

static bool was_edited(const Part *now, const Part *before) {
    return now && now->kind == PART_CODE && before->kind == PART_CODE &&
           !same_hash(&now->hash, &before->hash);
}

/* Source that changes during a build may be its author's edit, which the build has missed. It is the build's
 * own work only if a second build changes it again. */
static bool build(Code *code, const CodeHooks *hooks, Problem *problem) {
    for (bool is_first = true;; is_first = false) {
        bool ok = hooks->build(hooks->context, problem);
        Parts before = survey_again(code);
        bool has_edits = false;
        for (int index = 0; is_first && !code->subject.is_private && index < before.count; index++) {
            Part *old = &before.at[index];
            const Part *now = parts_find(&code->parts, old->path);
            if (was_edited(now, old)) {
                old->hash = old->stands_for = now->hash;
                has_edits = true;
            }
        }
        settle(code, &before, BY_BUILD);
        parts_free(&before);
        if (!ok || !has_edits)
            return ok;
    }
}

static bool build_unless_in_play(Code *code, const CodeHooks *hooks, Problem *problem) {
    char *state = built_state(code);
    bool ok = !hooks->build || build_lock_is_in_play(code->lock, state) || build(code, hooks, problem);
    free(state);
    return ok;
}

static bool hash_listed(Code *code, Problem *problem) {
    words_free(&code->listed);
    words_free(&code->listed_hashes);
    bool ok = listed_files(&code->listed, code->subject.dir, &code->subject.files, problem);
    for (int index = 0; ok && index < code->listed.count; index++) {
        char *path = path_join(code->subject.dir, code->listed.at[index]);
        char *real = path_real(path);
        const Part *part = parts_find(&code->parts, real);
        FileHash hash = part ? part->hash : (FileHash){NO_FILE};
        ok = part || file_hash(&hash, path, false, problem);
        words_add(&code->listed_hashes, hash.text);
        free(real);
        free(path);
    }
    return ok;
}

static void keep(Code *code, const CodeHooks *hooks) {
    static int copies;
    kept_copy_remove(&code->kept);
    kept_copy_free(&code->kept);
    for (int index = 0; index < code->parts.count; index++) {
        const Part *part = &code->parts.at[index];
        if (!hooks->is_shown(hooks->context, part->path))
            continue;
        if (part->kind != PART_DATA || (!code->subject.may_write && !part_is_written(part)))
            kept_copy_watch(&code->kept, part);
        if (has_extension(part->path, ".py"))
            bytecode_drop_stale(part->path);
    }
    Problem ignored;
    char *name = format_string("kept-%d", ++copies);
    char *folder = code->kept.watched.count > 0 ? workspace_path(name, &ignored) : NULL;
    if (folder)
        kept_copy_make(&code->kept, folder);
    free(folder);
    free(name);
}

static bool take_in(Code *code, const CodeHooks *hooks, Problem *problem) {
    for (int tries = 0; tries < MOST_TRIES; tries++) {
        Parts before = survey_again(code);
        parts_free(&before);
        if (!code->subject.is_private && code->parts.count > 0)
            recall_writes(code);
        if (!build_unless_in_play(code, hooks, problem) || !hash_listed(code, problem))
            return false;
        if (!code->subject.is_private)
            keep(code, hooks);
        /* What was copied must be what was hashed. */
        if (!kept_copy_changed(&code->kept))
            return true;
    }
    return BAD_INPUT(problem, "its files keep changing; start the run once they are saved");
}

static void code_free(Code *code) {
    build_lock_close(code->lock);
    subject_free(&code->subject);
    parts_free(&code->parts);
    words_free(&code->listed);
    words_free(&code->listed_hashes);
    kept_copy_free(&code->kept);
    free(code->key);
    free(code->marker);
    free(code);
}

Code *code_open(Subject *subject, const CodeHooks *hooks, Problem *problem) {
    Code *code = allocate(1, sizeof *code);
    *code =
        (Code){.subject = *subject, .key = subject_key(subject), .lock = -1, .users = 1, .owner = getpid()};
    *subject = (Subject){0};
    for (Code *open = open_codes; open; open = open->next)
        if (same_string(open->key, code->key) && open->owner == code->owner &&
            open->subject.may_write == code->subject.may_write) {
            code_free(code);
            open->users++;
            return open;
        }
    bool is_shared = hooks->build && !code->subject.is_private;
    if ((is_shared &&
         !build_lock_open(&code->lock, code->subject.dir, BUILDS_WAITED_FOR * hooks->build_ms, problem)) ||
        !take_in(code, hooks, problem)) {
        kept_copy_remove(&code->kept);
        code_free(code);
        return NULL;
    }
    char *state = built_state(code);
    build_lock_play(code->lock, state);
    free(state);
    Problem ignored;
    if (code->subject.may_write && !code->subject.is_private && code->parts.count > 0)
        code->marker = workspace_marker(code->key, &ignored);
    if (code->marker)
        ledger_write(&code->parts, code->marker);
    code->next = open_codes;
    return open_codes = code;
}

void code_release(Code *code) {
    if (!code || --code->users > 0)
        return;
    Code **link = &open_codes;
    while (*link != code)
        link = &(*link)->next;
    *link = code->next;
    if (code->owner == getpid()) {
        kept_copy_remove(&code->kept);
        if (code->marker) {
            Parts before = survey_again(code);
            settle(code, &before, BY_BOT);
            parts_free(&before);
            unlink(code->marker);
        }
    }
    code_free(code);
}
