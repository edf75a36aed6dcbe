//! Tells a remark, which explains or permits, from words that may restrict the input.

/// Whether words that say what a value means may also say which values are allowed.
pub fn may_restrict(text: &str) -> bool {
    let harmless = regex!(
        r"not necessarily (?:all )?(?:pairwise )?\w+|\b(?:number|amount|count) of (?:different|distinct)\b",
        r"|(?:numbered|indexed|enumerated)(?: [a-z]+)* (?:from|with) (?:1|0|one|zero)(?: (?:to|through) \S+)?"
    );
    let signs = regex!(
        r"[≤<≥>≠∈▣]|\b(?:guarant\w*|distinct|different|unique|sorted|increasing|decreasing|ascending|descending|permutation",
        r"|primes?|coprime|even|odd|\w+est to|divisible|divisor|multiple of|powers? of (?:2|two)|at most|at least|exceeds?|exceeding",
        r"|(?:from|between) -?\d|(?:less|greater|more|larger|smaller) than -?\d|range \S*\d|leading|either|positive|negative|convex|(?:counter)?clockwise",
        r"|lowercase|uppercase|simple|acyclic|valid|[01] or [12]|only)\b"
    );
    signs.is_match(&harmless.replace_all(text, ""))
}

/// Whether a whole sentence adds nothing to what a valid input is.
pub fn is_remark(text: &str) -> bool {
    let is_advice = regex!(
        r"\b(?:cin|cout|scanf|specifi(?:er|cator)|pre?f+er+ed to use|fast (?:input|i/?o)|(?:32|64)-bit|int64|in hacks|for hacks",
        r"|see the (?:samples?|examples?|notes?))\b"
    );
    let is_permission = regex!(
        r"^(?:(?:please )?note,? that |also,? )?(?:[^,]*\b(?:can|may|might|could) (?:not |also )?(?:be|contain|have|coincide|lie|appear|occur",
        r"|repeat|exist|share|connect|intersect|overlap|touch|stand|start|degenerate)\b",
        r"|it(?: is|'s) (?:possible|allowed) that|[^,]*not guaranteed|[^,]* (?:are|is) allowed|[^,]* not necessar)"
    );
    let has_limit = regex!(
        r"\b(?:only|at most|either|no|but|however|(?:is|'s) guaranteed|can be (?:reached|split|obtained|made|represented|written|divided|sorted|built))\b|, and |[≤<≥>]|<quoted>,? or"
    );
    if is_advice.is_match(text) {
        return !regex!(r"guarant|\b(?:fits|not exceed|at most|is (?:even|odd))\b|[≤<]").is_match(text);
    }
    if is_permission.is_match(text) {
        return !has_limit.is_match(text);
    }
    // "If a_i=0, the cell is empty" gives a value's meaning, as long as it says nothing of other values.
    if let Some([consequence]) =
        matched!(text, r"if (?:\S+=\S+|[^,]* (?:is|equals)(?: equal)?(?: to)? \S+?)(?:,| then|, then) (.*)")
    {
        return !may_restrict(consequence)
            && !regex!(r"=|<symbol> is \d|\b(?:follows?|must|contains?)\b").is_match(consequence);
    }
    let is_explanation = regex!(
        r"\b(?:denot|mean|represent|describ|description|indicat|correspond|stands? for|numbered|indexed|separated|follow|(?:multiple|several|more) test ?cases|measured)\w*",
        r"|\b(?:is|are|equals|equal to|equals to|shows) (?:the\b|<symbol>\.$)|\b(?:is|are) (?:given|listed) in\b|\bare independent"
    );
    let is_condition = regex!(
        r"\b(?:sum|total|no|not|never|must|always|exactly (?:one|two) [^sl]|same (?:as|length)|correct|(?:first|last) (?:element|number|character) is)\b|n't|<quoted>"
    );
    is_explanation.is_match(text) && !is_condition.is_match(text) && !may_restrict(text)
}
