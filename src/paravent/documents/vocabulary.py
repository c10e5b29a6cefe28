"""The words of keys, headers and labels, in both languages."""

import re
from enum import StrEnum, auto
from functools import lru_cache

from paravent.ardeur.themes import group_named, group_of
from paravent.core import limits
from paravent.core.names import fold


class Key(StrEnum):
    """Those that a sheet holds are spelt as its fields."""

    SYSTEM = auto()
    CHARACTERS = auto()
    NAME = auto()
    NPC = auto()
    ARDEUR = auto()
    SCORES = auto()  # attributes or themes, once the system is known
    ATTRIBUTES = auto()
    THEMES = auto()
    TRAITS = auto()
    OATHS = auto()
    TOOLS = auto()
    WEAKNESSES = auto()
    PATRON = auto()
    CONTEXTS = auto()
    NOTES = auto()
    SECRET_NOTES = auto()
    ALIAS = auto()
    COUNTERS = auto()
    FROM_PLAY = auto()  # a field that only saved files hold: see played.py


SPANS = {
    Key.ATTRIBUTES: limits.ATTRIBUTE,
    Key.THEMES: limits.THEME,
    Key.TRAITS: limits.TRAIT,
    Key.TOOLS: limits.TOOL,
    Key.WEAKNESSES: limits.WEAKNESS,
    Key.PATRON: limits.PATRON,
    Key.CONTEXTS: limits.CONTEXT,
    Key.COUNTERS: limits.COUNTER,
}
LISTS = frozenset({*SPANS, Key.OATHS, Key.SCORES})
TEXTS = (Key.NOTES, Key.SECRET_NOTES)

# These always mean their key. A final "s" is optional.
_SPELLINGS = {
    Key.SYSTEM: "system, système",
    Key.CHARACTERS: "characters, personnages, persos",
    Key.NAME: "name, nom, character name, nom du personnage, nom de personnage, nom du perso",
    Key.NPC: "npc, pnj",
    Key.ARDEUR: "ardeur, ardor, ardour, points d'ardeur, point d'ardeur, ardeur points",
    Key.ATTRIBUTES: "attributes, attributs",
    Key.THEMES: "themes, thèmes",
    Key.TRAITS: "traits",
    Key.OATHS: "oaths, serments",
    Key.TOOLS: "tools, outils",
    Key.WEAKNESSES: "weaknesses, weakness, faiblesses",
    Key.CONTEXTS: "contexts, contextes",
    Key.COUNTERS: "counters, compteurs, consommables, provisions, supplies",
    Key.ALIAS: "alias",
    Key.NOTES: "notes",
    Key.SECRET_NOTES: "secret notes, notes secrètes",
}
_WORDS = {word: key for key, words in _SPELLINGS.items() for word in words.split(", ")}
_KEYS = {fold(word).removesuffix("s"): key for word, key in _WORDS.items()}

# The patterns below match folded words. These labels may also be the name of a score.
_QUALIFIER = (
    r"(?:actuelle|courante|restante|initiale|totale|de (?:depart|base)|max\w*\.?|current|starting)"
)
_SECRET = r"(?:secrete?s?|mj|gm|maitre d[eu] jeu|meneur|game master|cachee?s?|privee?s?|private)"
_FILLER = (
    r"(?:notes?|info\w*|d[eu]|pour|le|au|son|for|reservee?s?|only|perso\w*|histoire|objectifs?)"
)
_SECRET_MARK = re.compile(
    rf"\b(?:{_SECRET}|dm|confidenti\w+|pas reveler)\b[^:.,]{{0,30}}:"
    r"|^\W*+(?:secrets?|mj|gm) ?[-–—.!)\]]"
)
_LABELS = {
    Key.ARDEUR: rf"(?:{_QUALIFIER} |(?:p(?:oin)?ts?|reserve|jetons) (?:d')?)?ard(?:eur|ou?r)"
    rf"(?: {_QUALIFIER})?(?: \(.*\))?",
    Key.SCORES: r"(?:competence|caracteristique|carac|statistique|aptitude|skill|stat|score)s?"
    r"(?: \w+)?",
    Key.COUNTERS: "ressources|resources",
    Key.PATRON: r"(?:sainte? )?patron(?:ne|s| saint)?",
    Key.SECRET_NOTES: rf"(?:{_FILLER}\W+)*{_SECRET}(?:\W+(?:{_FILLER}|{_SECRET}))*\)?",
}
_LONGER_LABEL = re.compile(
    r"(?:(?:quel(?:le)?s?|sont|est|choisis|[tsm]es|[tsm]on|[tsm]a|vos|votre|les|autres?|principa\w+"
    r"|what|is|are|your|main|other|minor|major|secondary|character) ){0,3}"
    r"([a-z]+)(?:[ /&]+[^ ,;:0-9]+){0,3}"
)
_PROSE_LABEL = re.compile(
    r"description|histoire|historique|background|history|apparence|appearance|biographie"
    r"|biography|citation|portrait|caractere|personnalite|personality|motivations?|relations|objectifs?|passe"
)
# A 2d6 sheet may have these too, so they cannot be keys, which settle the system.
_NEAR_LABELS = {
    Key.WEAKNESSES: "defaut|point faible|points faible|travers?|handicap|flaw",
    Key.TOOLS: "equipement|objet|materiel|arme|possession|inventaire|equipment|gear|weapon"
    "|sac|sac a do|besace|mato|barda|affaire|inventory",
    Key.TRAITS: "atout|qualite|talent|point fort|points fort",
}
_NAME_TITLE = re.compile(r"prenom|qui|.*\bnom d(?:u|e \w+) perso\w*|.*\bcharacter(?:'s)? name")
_VALUE_TITLE = re.compile(
    r"(?:\w+ (?:\d+ )?)?(?:valeur|value|val\.?|score|bonus|malus|niveau|level|rang|points)\b.*"
    r"|niv\.?|qte|quantite|nombre|qty|quantity"
)
_FORM_TITLE = re.compile(
    r"horodat\w+|timestamp|heure de (?:debut|fin)|(?:start|completion) time"
    r"|(?:adresse )?e-?mail(?: address)?|adresse de messagerie"
)
_REMARKS = re.compile(r"(?:note|remar(?:k|que)|comment(?:aire)?|description|effec?t|detail)s?")
_TOTAL = re.compile(r"totals?|totaux|somme|sum|moyenne|average")
_CALCULATION = re.compile(r"restes?\b.*|.*\b(?:restants?|repartir|depenses|remaining|controle)")
_NO_SCORE = re.compile(
    r"(nom d[eu] (la )?)?(player|joueur|joueuse|joueur.{1,2}(eu)?se|joueur/joueuse)s?( name)?"
    r"|ages?|levels?|lvl|niveaux?|niv\.?|(points? d')?experiences?( points)?|xp|px|exp\.?"
    r"|.*\b(?:seance|session|chapitre|episode|version)"
    rf"|id|#|n°|numero|taille|poids|height|weight|(?:{_TOTAL.pattern})\b.*"
)
# Only these tell `Nom;Odile / Vigueur;4` from `Nom;Vigueur / Odile;4`.
_USUAL_SCORE = re.compile(
    "force|vigueur|adresse|astuce|agilite|dexterite|esprit|corps|coeur|volonte|intelligence|ruse"
    "|sagesse|charisme|charme|constitution|endurance|perception|presence|physique|mental|social"
    "|savoirs?|courage|audace|instinct|reflexes?|puissance|rapidite|habilete|discretion|magie|tir"
    "|combat|duel|guerre|bagarre|chasse|escrime|joute|pistage|survie|autorite|eloquence|erudition"
    "|foi|honneur|pouvoir|foret|ville|chateau|clercs|seigneurs|paysans|for|dex|con|int|sag|cha"
    "|strength|dexterity|agility|wits|mind|body|willpower|wisdom|charisma|might|brawn|cunning"
    "|stamina|spirit|stealth|lore|str|wis|aplomb|souffle|chance|sang-froid|intuition|vol|per"
)
_ABOUT = re.compile("type|role|metier|classe|class")
_SUPPLY = re.compile(
    r"(?:ration|gourde|torche?|fleche|arrow|carreau|munition|waterskin|gold|pv|hp|or|po|ecu"
    r"|points? de vie|hit point|pieces? d'or|vivre)s?"
)
_NPC = r"(?:pnj|npc|p\.n\.j\.?|personnages? non[ -]jou(?:eur|able)|non[ -]player character)"
_PC = r"(?:pj|pc|personnages?[ -]joueur|player character)"
_OPENING = r"(?:(?:les|nos|the|(?:liste|fiches?|nom) d[eu]s?|autres|other|principaux|\d++\W*) ?)*"
_NPC_GROUP = re.compile(
    rf"(?:.* les |{_OPENING})(?:{_NPC}s?\b(?!.*\b{_PC}s?\b).*|(?:adversaire|antagoniste?|opposant"
    r"|opposition|figurant|opponent)s?|personnages secondaires|.*\bbestiaire\b.*"
    r"|(?:ennemis|enemies|monstres|monsters|mechants)(?: (?:d[eu]s?|of) .*| d'.*)?)"
)
_PC_GROUP = re.compile(rf"{_OPENING}(?:{_PC}|(?:personnages )?pre-?tire|joueurs|players|heros)s?")
_ROLE_LABEL = re.compile(r"type|role|statut|status|categorie|category|camp|joueur|player")
_NPC_ROLE = re.compile(r"mj|gm|non[ -]joueur|ennemie?|enemy|monstre|monster|creatures")
_NPC_IN_NAME = re.compile(
    r"^(?:PNJ|NPC)(?: ?[-–—:] ?| (?=[A-ZÀ-Ý]))(?=[^\W\d])|(?i:(?:,| [-–—−/]) (?:pnj|npc))$"
    r"|(?<! un)(?<! [dl]es)(?<! [dl][eu])(?<! an)(?<!:) (?:PNJ|NPC)$"
)
_MAY_TELL_A_ROLE = re.compile(r"[(\[]|pnj|npc", re.I)
_PICTOGRAMS = re.compile("[\u2190-\u2bff\ufe0f\u200d\U0001f000-\U0001faff]")
_DECORATION = re.compile(rf"^(?:{_PICTOGRAMS.pattern}| )++(?=\w)")
_LONGEST_WORD = 60


def without_pictograms(text: str) -> str:
    """Less those that decorate its start, as in "🔥 Ardeur : 6"."""
    return _DECORATION.sub("", text)


def key_of(word: str) -> Key | None:
    bare = _bare(word)
    return _KEYS.get(bare) or _KEYS.get(bare.removesuffix("s"))


def label_of(word: str) -> Key | None:
    """As `key_of`, with the looser labels: "Thème principal", "Trait 2", "Secret MJ"."""
    return key_of(word) or _loose_label(_bare(word))


@lru_cache(maxsize=1024)  # without it, the largest table takes up to a third longer to read
def _loose_label(bare: str) -> Key | None:
    for key, pattern in _LABELS.items():
        if re.fullmatch(pattern, bare):
            return key
    longer = _LONGER_LABEL.fullmatch(bare.rstrip("0123456789 "))
    return first if longer and (first := key_of(longer[1])) in LISTS else None


def nearest_word(word: str, among: frozenset[Key]) -> str | None:
    from difflib import get_close_matches  # slow to import, and needed only for a mistake

    known = [
        spelling for spelling, key in (_WORDS | {"patron": Key.PATRON}).items() if key in among
    ]
    return next(iter(get_close_matches(word[:_LONGEST_WORD].lower(), known, 1, 0.7)), None)


def role_of(word: str) -> bool | None:
    """True for "PNJ" and False for "PJ", which speak for themselves under any label."""
    match = re.fullmatch(rf"(?:({_NPC})|{_PC})s?\.?", _bare(word))
    return bool(match[1]) if match else None


def role_of_group(title: str) -> bool | None:
    """Whether a heading, a tab or a section's row stands over NPCs, or over PCs."""
    bare = _bare(title).strip("#-=[]() ")
    return True if _NPC_GROUP.fullmatch(bare) else False if _PC_GROUP.fullmatch(bare) else None


def names_npcs(tab: str) -> bool:
    return bool(role_of_group(tab) or _NPC_ROLE.fullmatch(_bare(tab))) or says_npc(tab)


def says_npc(text: str) -> bool:
    """Whether a name or a title speaks of NPCs anywhere in it, and of no PC."""
    bare = _bare(text)
    said = re.search(rf"\b{_NPC}s?\b|\((?:{_NPC_ROLE.pattern})\)", bare)
    return bool(said) and not re.search(rf"\b{_PC}s?\b", bare)


def is_role_label(word: str) -> bool:
    return bool(_ROLE_LABEL.fullmatch(_bare(word)))


def marks_npc(note: str) -> bool:
    """Whether this is such as "Type : ennemi" or "Joueur : MJ"."""
    label, _colon, role = note.partition(":")
    return is_role_label(label) and bool(role_of_group(role) or _NPC_ROLE.fullmatch(_bare(role)))


def marks_secret(note: str) -> bool:
    """Whether some of this stands under a label such as "Lourd secret :" or "[MJ]"."""
    return bool(_SECRET_MARK.search(fold(note[: limits.TEXT_LENGTH])))


def role_in_name(written: str) -> tuple[str, bool | None]:
    """`Espion (PNJ, borgne)` is the NPC `Espion (borgne)`."""
    roles: list[bool] = []

    def without_role(brackets: re.Match[str]) -> str:
        words = {word.strip(): role_of(word) for word in re.split("[,;]", brackets[1])}
        said = [role for role in words.values() if role is not None]
        speciality = brackets[1].endswith("s") and re.search(r"\d", written)  # Chasse (monstres) 3
        groups = [True for word in words if role_of_group(word) and not speciality]  # "PNJ allié"
        roles.extend(said or groups)
        rest = ", ".join(word for word, role in words.items() if role is None)
        return brackets[0] if not said else f" ({rest})" if rest else ""

    if len(written) > 2 * limits.NAME_LENGTH:
        return written, None
    if not _MAY_TELL_A_ROLE.search(written):
        return " ".join(written.split()) or written, None
    name, marks = _NPC_IN_NAME.subn("", " ".join(written.split()))
    name = re.sub(r" ?[(\[]([^()\[\]]*+)[)\]]", without_role, name).strip()
    if marks or re.match(r"(?:PNJ|NPC) \w", name):
        roles.append(True)
    return name or written, any(roles) if roles else None


def is_no_score(word: str) -> bool:
    """Whether this names something, such as an age, that may be a number but is never rolled."""
    return bool(_NO_SCORE.fullmatch(_bare(word).partition(" (")[0]))


def is_field(word: str) -> bool:
    """Whether this is likelier to name something on a sheet than a character."""
    about = _ABOUT.fullmatch(_bare(word))
    return bool(key_of(word) or about or is_usual_score(word) or is_no_score(word))


def is_usual_score(word: str) -> bool:
    """Whether many games have this attribute, or the book this theme."""
    return bool(_USUAL_SCORE.fullmatch(_bare(word)) or group_of(word) or group_named(word))


def is_supply(word: str) -> bool:
    return bool(_SUPPLY.fullmatch(_bare(word)))


def list_for(name: str, under: Key) -> Key:
    """The list of a score that stands `under` a label. A supply is never an attribute (D10)."""
    return Key.SCORES if under is Key.ATTRIBUTES and is_supply(name) else under


def says_hidden(title: str) -> bool:
    """Whether a yes under this title makes a character one that players must not see."""
    return says_npc(title) or bool(re.fullmatch(rf"{_SECRET}|hidden|masquee?", _bare(title)))


def is_total(word: str) -> bool:
    return bool(_TOTAL.fullmatch(_bare(word)))


def is_calculation(word: str) -> bool:
    return bool(_CALCULATION.fullmatch(_bare(word)))


def is_remarks(word: str) -> bool:
    return bool(_REMARKS.fullmatch(_bare(word)))


def is_name_title(word: str) -> bool:
    return bool(_NAME_TITLE.fullmatch(_bare(word))) or role_of_group(word) is not None


def is_value_title(word: str) -> bool:
    return bool(_VALUE_TITLE.fullmatch(_bare(word)))


def is_kind_title(word: str) -> bool:
    return _bare(word) in ("type", "kind", "categorie", "category", "nature")


def is_form_title(word: str) -> bool:
    """Whether an online form adds this column by itself."""
    return bool(_FORM_TITLE.fullmatch(_bare(word)))


def is_prose_label(word: str) -> bool:
    return bool(_PROSE_LABEL.fullmatch(_bare(word)))


def label_meant(word: str) -> Key | None:
    """The list that "Équipement" or "Flaws" stands for, in Ardeur."""
    bare = _bare(word).removesuffix("s")
    return next((key for key, near in _NEAR_LABELS.items() if re.fullmatch(near, bare)), None)


@lru_cache(maxsize=256)  # without it, the largest table takes up to a quarter longer to read
def _bare(word: str) -> str:
    """Without the trimmings of "Thème(s) :", "PNJ ?", "**Nom**" or "character_name"."""
    if len(word) > _LONGEST_WORD:
        return ""
    return _PICTOGRAMS.sub("", fold(word)).replace("(s)", "").replace("_", " ").strip(" :?*'")
