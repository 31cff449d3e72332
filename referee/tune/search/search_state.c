#include "referee/tune/search/search_state.h"

bool search_has_faulted(const Search *search, const Setting *setting) {
    int index = setting_find(search->settings, search->setting_count, setting);
    return index >= 0 && search->settings[index].soundness == SETTING_FAULTY;
}
