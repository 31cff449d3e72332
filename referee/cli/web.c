#include "referee/cli/command.h"
#include "referee/http/web_site.h"

/* A browser keeps saved work by port, so the port is the same each time. */
#define USUAL_PORT "7007"

typedef struct {
    char *serve, *out;
} Options;

static const Option OPTIONS[] = {
    {"serve", &OPTION_TEXT, offsetof(Options, serve), "[HOST:]PORT",
     .help = "where to listen (127.0.0.1:" USUAL_PORT ")"},
    {"out", &OPTION_PATH, offsetof(Options, out), "DIR", .help = "write the site there, for any web host"},
    {0},
};

static bool act(const Options *options, Problem *problem) {
    if (!options->out)
        return web_site_serve(options->serve ? options->serve : USUAL_PORT, problem);
    if (options->serve)
        return BAD_INPUT(problem, "--out writes the site and --serve serves it; give one of the two");
    if (!web_site_write(options->out, problem))
        return false;
    notice("wrote the site to %s; put that folder on any web host", options->out);
    return true;
}

static int run(Invocation *call) {
    Options options = {0};
    Problem problem;
    bool ok = invocation_expect(call, 0, 0, &problem) &&
              options_read(OPTIONS, call->options, NULL, &options, &problem) && act(&options, &problem);
    options_release(OPTIONS, &options);
    return exit_code_for(ok, &problem);
}

const Command WEB_COMMAND = {
    .name = "web",
    .arguments = "",
    .summary = "play, and write a bot, in a browser",
    .description = "Serves the browser site, and prints its address. The site is static files: the games\n"
                   "and bots run in the browser, and each page works offline after its first use.\n",
    .examples = "  flip7 web\n"
                "  flip7 web --serve 0.0.0.0:8080\n"
                "  flip7 web --out public/flip7\n",
    .options = OPTIONS,
    .run = run,
};
