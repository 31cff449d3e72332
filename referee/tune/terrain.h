/* Moving about on the model of strength, and keeping off the ground where the bot may fault. */
#ifndef FLIP7_TUNE_TERRAIN_H
#define FLIP7_TUNE_TERRAIN_H

#include "referee/tune/hazards.h"
#include "referee/tune/surface.h"

typedef struct {
    const Parameters *parameters;
    const Surface *surface;
    Hazards hazards;
} Terrain;

/* Draws points on a walk from `from`, so that one which is `temperature` Elo weaker is e times rarer. */
void terrain_draw(const Terrain *terrain, Point from, double temperature, Rng *rng, Point *points, int count);

/* The mean of such points, by the fit alone. Where the top is flat it is safer than the highest point, which
 * noise can push to an edge. */
Point terrain_middle(const Terrain *terrain, Point from, double temperature, Rng rng);

/* Moves one parameter to its strongest safe value in the window, less `wariness` standard errors, and says if
 * it moved. */
bool terrain_climb_along(const Terrain *terrain, Setting *setting, int at, double wariness);

/* Moves each parameter in turn, until none gains. */
Setting terrain_climb(const Terrain *terrain, Setting from);

/* Moves a parameter to that value, unless it is unsafe or costs as much as `elo` and so many standard errors.
 */
void terrain_prefer(const Terrain *terrain, Setting *setting, int at, double value, double elo,
                    double errors);

#endif
