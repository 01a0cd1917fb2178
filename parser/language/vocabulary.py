"""The words that players use, as tables. Phrases are folded and have no apostrophes."""

from collections.abc import Iterator


def phrases(text: str) -> Iterator[tuple[str, ...]]:
    """`a|b c, d` gives (a, c), (b, c) and (d,)."""
    for entry in text.split(","):
        found: list[tuple[str, ...]] = [()]
        for choices in entry.split():
            found = [(*start, word) for start in found for word in choices.split("|")]
        if found != [()]:
            yield from found


def wordset(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Where phrases overlap, the longest wins. The empty cue swallows a phrase that only looks like another.
CUES = {
    "": """resisted|blocked|dodged by|with|using, to hit, after all, hit points, one|next hit, for free,
        stacks with, on top, ok so, ok then""",
    # Answers
    "yes": """yes|yeah|yea|yep|yup|ya|yah|ye|yeh|y|aye|ok|okay|k, kk|mhm|alright|aight|right|cool|deal, fair,
        ofc|absolutely|certainly|definitely|granted|👍|✅|👌""",
    "agree": """sure|fine|agreed|np|idc|idm|whatever|approved, go ahead|on, go for it, by all means,
        of course, no problem|prob|worries|objection|objections|issue|complaints, why not, be my guest,
        feel free to, dont|doesnt mind|care|bother, all good, sounds good, works for me, that works,
        ok|okay|cool|good by|with|w, do it, if you|u must|like|want, i agree, thats ok|okay|cool,
        its ok|okay|cool""",
    "no": "no|nope|nah|n|naw|never|👎|❌, not this time, not with|by|for me, no thanks|ty|thx|i|im",
    "refuse": """you|u said|declared|called|posted|tagged|typed, no takebacks|swaps|swapping|switching|way,
        stick with|to, rather not, rather you|u didnt|not, absolutely not, too late, denied,
        id rather not, id rather you|u,
        dont|not|didnt agree, never agreed, already declared|said|posted|called|tagged, not ok|okay|fine|cool,
        i object, it stands""",
    "permit": """allowed|allow|allowing|permitted|permit|permission|waive|waived|waiving|granted|exception,
        ill let, let it stand|slide|go|ride, you|u may|can|get, can have|take, my call, dm call|ruling,
        i rule, overrule|overruling|overriding, house rule, just this once, this once, are|is off|lifted""",
    "decline-fight": """dont|not want|wanna|wanting to fight|pvp|spar|df|dice|dicefight,
        dont want a|any fight|pvp|spar|df|combat, dont want pvp|combat, not fighting|sparring|consenting,
        no pvp|df|dicefight|fight|fighting|combat, leave me|her|him out, count me out, dont|not consent,
        just|only here to watch|spectate, just watching|spectating, not up for, sit|sitting this one out,
        sit|sitting this out, not interested, opt|opting out, not doing pvp|df|combat,
        not doing a fight|df|dicefight, wont fight, rather not fight,
        not looking for|to, not for me""",
    "challenge": "pvp|spar|df|dicefight|duel|fight|fighting|sparring|consent, dice it, go again",
    # Actions
    "counter": "counter|counters|countering|ctr|counterattack|counterattacks",
    "uncounterable": """uncounterable, cant|cannot be countered, no counters|countering,
        cant|cannot counter this|it""",
    "free": "free|fa|freebie, free action|actions|act|def|defense|defence|atk|attack",
    "stack": "stack|stacking|stacks|stacked, bank|banking|banked, hold|holding|saving my turn",
    "spend": """spend|spending|spent|using|use|uses|used|paying, pay|burn|burning|unstack,
        from|off|with|w my|the stack, thats|theres my|the stack, the stack, stacked turn|action|attack""",
    "skip": """skip|skips|skipping|pass|passing, no action|attack, do|doing nothing,
        spend|spends|spending|use|uses|using|waste|wastes his|her|their|my|the turn""",
    "forfeit": """forfeit|forfeits|forfeited|skipped,
        lose|loses|lost|losing|costs|cost|eats my|your|ur|his|her|the|this turn|next,
        give|giving up my turn|next""",
    "handover": """your|ur turn|go|move|up, youre up, you|u again|first|go|start, after you|u,
        all yours|u|you, go first, skip me, afk|brb""",
    "basic": """basic|basics|unarmed,
        plain|normal|regular|ordinary|simple|standard attack|atk|punch|kick|strike,
        plain|normal|regular|ordinary|simple|standard slash|swing|throw|hit|cut|kunai|jab,
        no jutsu|technique|chakra""",
    "multicast": "multicast|multicasting|multi|doublecast|dualcast, double|dual cast",
    "second": "second|2nd|third|3rd|also|another, as well, not done, follow up, one more",
    "hide": """hide|hides|hiding|stealth|stealthing|conceal|conceals, concealment|concealing|sneak,
        out of sight""",
    "hidden": "hidden|unseen, lost you|u|him|her, cant|dont see|find|spot, no idea where",
    "spot": "spot|spots|spotting|search|searches|searching|perception|listen|detect",
    "escape": """escape|escapes|escaping|flee|flees|fleeing|retreat|retreating|disengage|disengaging,
        run|runs|running away|off, run|runs|running for it, makes|making a break|run""",
    "left": """escaped|fled|cya|bye, im|hes|shes|is gone|out|away|off, get|gets|got away, out of here,
        keeps|keep|kept running|going, leaving|leaves|disappears|vanishes|gone""",
    "stop": """stop|stops|stopping|intercept|intercepts|intercepting|chase|chases|chasing|pursue|pursues,
        cut|cuts off""",
    "cover": """cover|covering|covers|protect|protects|protecting|shielding|interpose|interposes,
        defend|defends|defending|def|block|blocks|blocking for, in front of, take|taking it|this|that for""",
    "defend": """cover|covers|covering up,
        defend|defends|defending|defense|defence|def|defensive|block,
        blocks|blocking|dodge|dodges|dodging,
        parry|parries|parrying|duck|ducks|ducked|sidestep|sidesteps|sidestepped|brace|braces|braced|evade|evades,
        tank|tanks|tanking|resist|resists|resisting|guard|guards|deflect|deflects|endure|endures|shield|shields,
        out of the way, steps|step|leans|jumps|rolls|dives|hops|twists aside|back|away|clear""",
    "attack": """attack|attacks|attacking|atk|att|punch|punches|kick|kicks|swing,
        swings|swung|slash|slashes|stab|stabs,
        strike|strikes|jab|jabs|throws|hurls|fires|lunges|charges|thrusts|headbutts|shoots|spits|launches|flings""",
    "activate": """activate|activates|activating|activated|active|toggle|toggling,
        turn|turns|turning|switch|switches|switching on""",
    "area": "aoe|area, both of you|u|them, all of you|u|them, at|on|vs both|everyone|all, you|u both",
    # Changing one's mind
    "swap": """instead|swap|swapping|swapped|switch|switching|switched, change|changing|changed|actually,
        make|making|made it|that, instead of, second thought|thoughts, rather use|do, id rather,
        go|going with""",
    "retract": """nvm|nevermind|scratch|scrap|ignore|disregard|cancel|retract,
        retracting|withdraw|withdrawn|undo|void, never happened, never mind, forget that|the|it,
        take|taking that|it back, retcon, that|it doesnt count, drop|dropping that, didnt happen""",
    "fix": """sorry|sry|soz|oops|whoops|correction|meant|typo, mb|forgot|mistake|miscounted|misread|apologies,
        my bad, no wait, wait, i mean, should be, youre|ur right, good catch|call, fixed|wrong""",
    "drop": """drop|drops|dropping|dropped|dismiss|dismisses|dismissing|dispel,
        dispels|release|releases|ending|replaces, replacing|deactivate|deactivating, let|lets|letting go,
        turning off""",
    "expire": """expires|expired|ends|ended|fades|faded|done|over|down|off, run|runs|ran out,
        wear|wears|wore off, last round|turn|rd, final round""",
    "still": "still|already|remains|running|ongoing|continues|up, from before|earlier, is on",
    # Outcomes
    "hit": """hit|hits|lands|landed|connects|connected, gets|got|goes through|thru|in,
        gets|got me|you|u|him|her, beats it, gotcha, attacker wins, goes|go to the attacker,
        goes|go to attacker""",
    "miss": """miss|misses|missed|whiff|whiffs|whiffed|blocked|dodged,
        resisted|parried|evaded|defended|deflected, defender wins, goes|go to the defender,
        goes|go to defender, it holds""",
    "tie": "tie|tied|ties|tiebreak|tiebreaker",
    "reroll": """reroll|rerolls|rerolling|rerolled|redo|mulligan, re roll|rolling, roll|rolling|try again,
        roll|rolling that|it again, do over""",
    "crit": "crit|crits|critical|critted|critting|criticals",
    "cap": """cap|caps|capped|capping|max|maxed|maximum|limit|applying, cut to|down,
        only counts|count|apply|use""",
    "tick": """tick|ticks|ticking|ticked|dot|dots|bleed|bleeds|bleeding|burn,
        burns|burning|poison|poisoned|venom,
        a|per|each|every round|turn|rd""",
    "stun": """stun|stuns|stunned|held|stuck|bound|paralyzed|paralysed,
        asleep|trapped|frozen|snared|immobilized,
        immobilised|restrained|pinned""",
    "check": "check|save|breakout, break|breaks|breaking out|free, wake up, break the",
    "freed": """freed|frees|loose|awake|null, im|youre|ur|hes|shes|is|you|u free, breaks|broke|broken,
        out of the|it, snaps|snap out, shakes|shake it off""",
    "passed": "passed|passes|success|succeeded|succeeds, made it, meets it",
    "failed": "fail|fails|failed|failure",
    "penalty": "penalty|debuff|negative|blinded|slowed",
    "unpaid": """dont|doesnt|didnt|not|wont pay|paying|spend|spending|cost|deduct|deducting,
        no cp|cost|charge, refund|refunded|refunding, keep|keeping my|the cp|chakra, cp|chakra back""",
    # Starts and ends
    "init": "init|inits|initiative|initiatives|ini, turn order, order",
    "first": "im|youre|me|ur|goes first, i|you|u lead|open",
    "yield": """i|we yield|surrender|concede|submit|forfeit, i give up|in,
        yielding|surrendering|conceding|yields, surrenders|concedes, tap|taps|tapping out""",
    "winner": "winner|winners|wins|won|victor|victory",
    "beaten": "you|u win",
    "knock-out": """ko|kod|koed|unconscious|knockout, knocked|knock|passes|passed|blacks out, out cold,
        im down""",
    "end": """gg|ggs|ggwp, good fight|spar|match|game, call|calling it, thats enough, were done,
        stop|pause|pausing|freeze|stopping here|there, pick this|it up, fight|fights|spar|match over,
        a draw""",
    "reset": """rematch|reset|resetting, new|next|another|second|fresh fight|spar|match|bout,
        full hp|health, best of|two, from the top""",
    "separate": """separate|seperate fight|fights|bout|bouts|spar|spars|match|matches|duel|duels,
        our own fight|spar""",
    "resume": """resume|resuming|continuing|crashed|crash|relog|relogged, where were we, where we left,
        from last night|time|week, from yesterday, im back, wb, welcome back,
        carry|carries|carried|carrying over""",
    "levelled": """levelled|leveled|levelup|respec|outdated, level|leveling|levelling|lvl|ranked up,
        old|new sheet, sheet is|isnt, update|updated my|the sheet, new gear|ability|item""",
}

# Words that turn the cue after them round.
NEGATIONS = wordset(
    "no not never cant cannot dont doesnt didnt wont isnt wasnt aint without w/o nor non almost nearly "
    "short hardly"
)
# A sentence with one of these is about what might be or once was.
MUSINGS = wordset(
    """if could would should coulda woulda shoulda couldve wouldve shouldve might remember imagine wish
    suppose otherwise unless whether yesterday usually hypothetically hope someday maybe wanted planned
    tempted thinking considering debating pondering"""
)
QUESTION_STARTS = frozenset(
    phrases(
        """can|could|may|shall|should|do|am|did i|we|you|u, mind if, would you|u|anyone,
        ok|okay|alright|cool|fine if|to,
        is|isnt|was that|it|this,
        does|doesnt|wouldnt|shouldnt|didnt that|it|this|the|a|he|she|they|countering|stacking,
        are|arent|will|would you|u, whats|how|why|whos|anyone, wanna|want to|a"""
    )
)

UNITS = {
    word: unit
    for unit, words in {
        "hp": "hp health hitpoints ❤ ♥ 💚 💖 🩸",
        "cp": "cp chakra 🌀 💙 🔷 🔵 💠 ⚡",
        "damage": "dmg damage dam dmge damg",
        "heal": "healed healing heal heals",
        "attack": "atk attack att attacks",
        "defense": "def defense defence dodge block",
        "rounds": "round rounds rd rds rnd rnds turn turns",
        "dc": "dc",
        "level": "level lvl lv",
        "init": "init initiative ini",
        "dr": "dr",
    }.items()
    for word in words.split()
}
_NUMBER_WORDS = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety"""
NUMBERS = dict(zip(_NUMBER_WORDS.split(), (*range(20), *range(20, 100, 10)), strict=True))
# What a number may count that is nothing to do with the fight.
MEASURES = wordset(
    "min mins minute minutes sec secs seconds hour hours hr hrs am pm ryo ft feet ppl people xp"
)
STATS = {
    word: words[:3]
    for words in (
        "str strength", "dex dexterity", "con constitution", "int intelligence", "wis wisdom", "cha charisma",
    )
    for word in words.split()
}  # fmt: skip
ELEMENTS = wordset(
    "katon suiton doton raiton futon fuuton fuuuton hyoton hyouton mokuton magen ninpo ninpou inton yoton"
)
SCHOOLS = wordset("style release art arts")

THIRD_PERSON = wordset("he she his her him himself herself hers hes shes themself")
FIRST_PERSON = wordset("i im my me ill ive id mine")
SECOND_PERSON = wordset("you u your ur youre yours")
# Nobody narrates with these.
CHAT_WORDS = wordset(
    """lol lmao ok okay yeah yep nah sry pls btw tbh imo idk gg brb afk omg ugh oops nvm dmg hp cp atk def
    dc init ooc reroll crit nat u ur im dm fa cap ctr haha"""
)
# What may stand beside a name in a tag without making it talk.
TAG_WORDS = wordset(
    """a an the my his her their i im ill am is was its it this that thats as with w w/ using use uses used
    casting cast casts jutsu technique tech action main first second third 1st 2nd 3rd turn now again
    another just plain normal regular rank e d c b s cp chakra cost costs pay paying paid for of from on up
    x twice thrice both each also free fa act counter counters countering ctr stack stacked spent spending
    spend multicast multicasting multi activate activates activating active attack attacking atk def defense
    defence defend defending defensive block blocking dodge dodging basic hide hiding escape escaping stop
    stopping him them cover covering supplementary supplemental supp support buff offensive ninjutsu
    genjutsu taijutsu bukijutsu fuinjutsu nin gen tai buki str dex con int wis cha instead actually to one
    two gonna going go target targeting aoe skip pass concealment stealth tag via no switch switching swap
    swapping make making change changing ooc then and so btw : hp dmg damage rounds round level
    skill upkeep break"""
)
# Everyday words: a phrase made with one is not taken for a jutsu that nobody listed.
EVERYDAY = CHAT_WORDS | FIRST_PERSON | SECOND_PERSON | wordset(
    """yes no not dont cant wont didnt isnt what why how who where when was were are be been have has had do
    does did can will would could should if but or too very really here there please thanks thx ty sorry
    ouch ow oof ha hah hehe hmm hm oh ah well nice good fine sure damn dang jeez wow eep argh yikes come get
    got let lets take we us they he she left hit miss blocked dodged tie gotta still all some any more yield
    yielding ko wait sec edited cont continued only little big plain punch kick before after same other than
    as so though anyway even much at upon onto over under by in out off about toward towards through while
    when since because until ready done close rude gl hf wp welp phew man dude guys right enough stacking
    skipping passing"""
)  # fmt: skip
_CUE_WORDS = {phrase[0] for text in CUES.values() for phrase in phrases(text) if len(phrase) == 1}
# A remark made of these alone is about the game.
GAME_WORDS = EVERYDAY | TAG_WORDS | _CUE_WORDS | UNITS.keys() | STATS.keys() | wordset(
    """bonus bonuses ability abilities passive passives mod mods modifier total plus minus vs v against
    rank weapon base flat burst after extra adds add added makes gives equals takes taken took lasts last
    remaining back down roll rolls rolled die dice inc incl including full countered found spotted seen
    summon clone armor armour half"""
)  # fmt: skip
