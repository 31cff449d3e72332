#include "referee/pages/markdown.h"

#include "referee/base/memory.h"

#include <md4c.h>

/* What lies deeper joins the element at this depth, since printing a tree recurses. */
enum { DEEPEST = 32 };

typedef struct {
    cJSON *children[DEEPEST]; /* Of each open element. */
    int depth;
    cJSON *root;
    bool is_in_comment;
} Builder;

static void add_child(Builder *builder, cJSON *child) {
    if (builder->depth == 0)
        builder->root = child;
    else
        cJSON_AddItemToArray(builder->children[(builder->depth < DEEPEST ? builder->depth : DEEPEST) - 1],
                             child);
}

static cJSON *string_of(const char *bytes, size_t length) {
    SCOPED char *copy = format_string("%.*s", (int)length, bytes ? bytes : "");
    return cJSON_CreateString(copy);
}

/* Takes over `value`, which may be NULL. */
static int open_element(Builder *builder, const char *tag, cJSON *value) {
    if (builder->depth < DEEPEST) {
        cJSON *element = cJSON_CreateObject();
        json_add_text(element, "tag", tag);
        if (value)
            cJSON_AddItemToObject(element, "value", value);
        add_child(builder, element);
        builder->children[builder->depth] = cJSON_AddArrayToObject(element, "children");
    } else {
        cJSON_Delete(value);
    }
    builder->depth++;
    return 0;
}

static int enter_block(MD_BLOCKTYPE type, void *detail, void *builder) {
    static const char *const tags[] = {[MD_BLOCK_DOC] = "div",     [MD_BLOCK_QUOTE] = "blockquote",
                                       [MD_BLOCK_UL] = "ul",       [MD_BLOCK_OL] = "ol",
                                       [MD_BLOCK_LI] = "li",       [MD_BLOCK_HR] = "hr",
                                       [MD_BLOCK_H] = "heading",   [MD_BLOCK_CODE] = "pre",
                                       [MD_BLOCK_HTML] = "p",      [MD_BLOCK_P] = "p",
                                       [MD_BLOCK_TABLE] = "table", [MD_BLOCK_THEAD] = "thead",
                                       [MD_BLOCK_TBODY] = "tbody", [MD_BLOCK_TR] = "tr",
                                       [MD_BLOCK_TH] = "th",       [MD_BLOCK_TD] = "td"};
    cJSON *value = type == MD_BLOCK_H    ? cJSON_CreateNumber(((MD_BLOCK_H_DETAIL *)detail)->level)
                   : type == MD_BLOCK_OL ? cJSON_CreateNumber(((MD_BLOCK_OL_DETAIL *)detail)->start)
                                         : NULL;
    return open_element(builder, (int)type < COUNT_OF(tags) ? tags[type] : "div", value);
}

/* A page loads nothing from elsewhere, so a picture becomes a link to it. */
static int enter_span(MD_SPANTYPE type, void *detail, void *builder) {
    if (type == MD_SPAN_A || type == MD_SPAN_IMG) {
        MD_ATTRIBUTE address =
            type == MD_SPAN_A ? ((MD_SPAN_A_DETAIL *)detail)->href : ((MD_SPAN_IMG_DETAIL *)detail)->src;
        return open_element(builder, "a", string_of(address.text, address.size));
    }
    const char *tag = type == MD_SPAN_STRONG ? "strong"
                      : type == MD_SPAN_CODE ? "code"
                      : type == MD_SPAN_DEL  ? "del"
                                             : "em";
    return open_element(builder, tag, NULL);
}

static int leave_block(MD_BLOCKTYPE type, void *detail, void *builder) {
    (void)type, (void)detail;
    ((Builder *)builder)->depth--;
    return 0;
}

static int leave_span(MD_SPANTYPE type, void *detail, void *builder) {
    (void)type, (void)detail;
    ((Builder *)builder)->depth--;
    return 0;
}

/* A comment may run over several calls. */
static void add_html_as_text(Builder *builder, const char *text, size_t length) {
    for (const char *end = text + length; text < end;) {
        const char *mark = builder->is_in_comment ? "-->" : "<!--";
        const char *found = memmem(text, (size_t)(end - text), mark, strlen(mark));
        if (!builder->is_in_comment)
            add_child(builder, string_of(text, (size_t)((found ? found : end) - text)));
        builder->is_in_comment ^= found != NULL;
        text = found ? found + strlen(mark) : end;
    }
}

static int add_text(MD_TEXTTYPE type, const char *text, MD_SIZE length, void *builder) {
    if (type == MD_TEXT_HTML) {
        add_html_as_text(builder, text, length);
    } else if (type == MD_TEXT_BR || type == MD_TEXT_ENTITY) {
        open_element(builder, type == MD_TEXT_BR ? "br" : "entity", string_of(text, length));
        ((Builder *)builder)->depth--;
    } else {
        add_child(builder, string_of(text, length));
    }
    return 0;
}

cJSON *markdown_tree(const char *text) {
    if (!text)
        return cJSON_CreateNull();
    Builder builder = {0};
    MD_PARSER parser = {.flags = MD_FLAG_TABLES | MD_FLAG_STRIKETHROUGH | MD_FLAG_PERMISSIVEAUTOLINKS,
                        .enter_block = enter_block,
                        .leave_block = leave_block,
                        .enter_span = enter_span,
                        .leave_span = leave_span,
                        .text = add_text};
    if (md_parse(text, (MD_SIZE)strlen(text), &parser, &builder) != 0)
        host_abort("out of memory");
    return builder.root;
}
