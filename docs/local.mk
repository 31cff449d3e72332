# The installed manual keeps the checkout's layout, so that its links hold.
dist_doc_DATA = README.md CHANGELOG.md protocol.md LICENSE
manualdir = $(docdir)/docs
dist_manual_DATA = \
	docs/architecture.md \
	docs/bots.md \
	docs/browser.md \
	docs/cluster.md \
	docs/commands.md \
	docs/compare.md \
	docs/course.md \
	docs/debugging.md \
	docs/files.md \
	docs/grade.md \
	docs/league-server.md \
	docs/league.md \
	docs/platforms.md \
	docs/play.png \
	docs/playing.md \
	docs/pooling.md \
	docs/promises.md \
	docs/python.md \
	docs/report.md \
	docs/report.png \
	docs/rules.md \
	docs/sandbox.md \
	docs/starters.md \
	docs/tournaments.md \
	docs/tune.md
methodsdir = $(manualdir)/methods
dist_methods_DATA = \
	docs/methods/champion.md \
	docs/methods/compare.md \
	docs/methods/copies.md \
	docs/methods/grade.md \
	docs/methods/judge.md \
	docs/methods/league.md \
	docs/methods/performance.md \
	docs/methods/python.md \
	docs/methods/ratings.md \
	docs/methods/rollouts.md \
	docs/methods/tune.md
guidesdir = $(manualdir)/guides
dist_guides_DATA = \
	docs/guides/running-a-class.md \
	docs/guides/testing-a-change.md \
	docs/guides/training.md \
	docs/guides/writing-a-bot.md
