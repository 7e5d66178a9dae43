#include "services/enricher/tags/chores.h"

#include "subjects/tags/slug.h"

/* Each matches a whole slug. */
static const char pattern[] =
    "^[!@*.]?("
    /* What is to be done, or has been */
    "to-(read|do|watch|listen|try|buy|check|review|sort|share|print|cook|make|visit|learn)(-.*)?"
    "|to(read|do|watch|listen|try|buy|sort)s?|(.*-)?later|read(it)?later|(un|must-?)?(read|watch(ed)?)"
    "|(reading|watch|wish|short)-?list|currently-reading|tbr|queued?|backlog|inbox|next|now|today|someday|"
    "maybe|done"
    "|finished|pending|wip|in-progress|follow-?up|urgent|important|(high-|low-)?priority|archived?|keep|saved"
    /* What one thought of it */
    "|fav(e|ou?rite)?s?|star(red)?|liked?|pinned|best|good|great|cool|awesome|interesting|useful"
    /* No place in particular */
    "|misc(ellaneous)?|others?|stuff|general|random|new|old|temp|tmp|test|private|public|shared|links?"
    "|un(sorted|filed|tagged|labell?ed|categori[sz]ed|organi[sz]ed)|no-tag|(new|untitled)-folder(-.*)?"
    /* Where it came from */
    "|(.*-)?(bookmarks?|imported|lesezeichen|marcadores|favoris|favoritos|signets|preferiti)(-.*)?"
    "|favou?rites-bar|lesezeichen.*|(personal-)?toolbar(-folder)?|(.*-)?import(-[0-9].*)?|(from|via)[-:].*"
    "|(import-)?(pocket|instapaper|pinboard|raindrop|wallabag|omnivore|readwise|delicious|ifttt)(-export)?"
    "|später(-lesen)?|ungelesen|[àa]-lire|(para-)?leer(-luego|-después)?"
    /* A date, a rating */
    "|(19|20)[0-9]{2}([-/.][0-9q]+)*|[0-9](-?stars?)?|[^\\p{L}\\p{N}]+"
    ")$";

static void *compile(void *unused)
{
    return g_regex_new(pattern, 0, 0, NULL);
}

bool ls_tag_is_chore(const char *name)
{
    static GOnce compiled = G_ONCE_INIT;
    g_autofree char *slug = ls_tag_slug(name);
    return g_regex_match(g_once(&compiled, compile, NULL), slug, 0, NULL);
}
