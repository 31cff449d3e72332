#include "referee/base/memory.h"
#include "referee/pages/markdown.h"
#include "tests/unit/suite.h"

/* As "tag=value(children)". Returns its depth. */
static int outline(Text *out, const cJSON *node) {
    if (cJSON_IsString(node)) {
        text_add(out, node->valuestring);
        return 0;
    }
    const cJSON *value = json_field(node, "value");
    text_add(out, json_text(node, "tag"));
    if (cJSON_IsNumber(value))
        text_printf(out, "=%d", value->valueint);
    else if (value)
        text_printf(out, "=%s", value->valuestring);
    text_add_char(out, '(');
    int deepest = 0;
    for (const cJSON *child = json_field(node, "children")->child; child; child = child->next) {
        int depth = outline(out, child);
        deepest = depth > deepest ? depth : deepest;
    }
    text_add_char(out, ')');
    return deepest + 1;
}

static const char *const CASES[][2] = {
    {"", "div()"},
    {"## A *b*\r\n\r\n3. `c`\r\n", "div(heading=2(A em(b))ol=3(li(code(c))))"},
    {"|a|\n|---|\n|b|", "div(table(thead(tr(th(a)))tbody(tr(td(b)))))"},
    {"[a](https://b) ![c](d.png) &lt;", "div(p(a=https://b(a) a=d.png(c) entity=&lt;()))"},
    {"<script>a</script>\n\nb <img onerror=c>", "div(p(<script>a</script>\n)p(b <img onerror=c>))"},
    {"<!-- the\n\nanswer -->a\n\nb<!-- c -->d `<!-- e -->`", "div(p(a\n)p(bd code(<!-- e -->)))"},
};

START_TEST(markdown_becomes_elements_and_html_stays_text) {
    cJSON *tree = markdown_tree(CASES[_i][0]);
    Text text = {0};
    outline(&text, tree);
    ck_assert_str_eq(text.at, CASES[_i][1]);
    text_free(&text);
    cJSON_Delete(tree);
}

START_TEST(endless_nesting_gives_a_shallow_tree_with_its_text) {
    Text source = {0};
    for (int level = 0; level < 5000; level++)
        text_add_char(&source, '>');
    text_add(&source, "deep");
    cJSON *tree = markdown_tree(source.at);
    text_clear(&source);
    ck_assert_int_eq(outline(&source, tree), 32);
    ck_assert_ptr_nonnull(strstr(source.at, "(deep)"));
    text_free(&source);
    cJSON_Delete(tree);
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, markdown_becomes_elements_and_html_stays_text, 0, COUNT_OF(CASES));
    tcase_add_test(tests, endless_nesting_gives_a_shallow_tree_with_its_text);
}
