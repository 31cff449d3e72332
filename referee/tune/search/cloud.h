/* Where a search looks next: its cloud of points, the window around it, and the settings picked from it. */
#ifndef FLIP7_TUNE_SEARCH_CLOUD_H
#define FLIP7_TUNE_SEARCH_CLOUD_H

#include "referee/tune/search/search_state.h"

/* For a search that knows nothing yet: points from everywhere. */
void cloud_scatter(Search *search);

/* Draws the points so that one which is `temperature` Elo weaker is e times rarer, and moves the window. */
void cloud_draw(Search *search, const Hazards *hazards, double temperature);

/* The mean of such points, by the fit alone. Where the top is flat it is safer than the highest point, which
 * noise can push to an edge. */
Point cloud_middle(const Search *search, const Hazards *hazards, double temperature);

/* Fills the generation with safe settings, each far from its neighbours in the ring. */
void cloud_pick(Search *search, Generation *generation);

#endif
