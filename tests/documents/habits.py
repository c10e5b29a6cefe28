"""The same few sheets, in the many ways that people write them."""

# Anouk has Force 4, Adresse 3 and Esprit 2.
THREE_SCORES = {
    "chat": "[12/11/2026 20:31] Léa: Mon perso : Anouk\n[20:32] Léa: Force 4, Adresse 3, Esprit 2",
    "told in a chat": "Léa : Moi je joue Anouk : Force 4, Adresse 3, Esprit 2",
    "under a table": "| Nom | Anouk | Âge | 23 |\n|-|-|-|-|\n"
    "| Métier | Voleuse | Joueuse | Léa |\n\nForce 4, Adresse 3, Esprit 2\n"
    "Mis à jour après la séance 4",
    "edited message": "**Anouk**\nForce 4, Adresse 3, Esprit 2\n(modifié)",
    "letter": "Envoyé : lundi 2 mars 2026 09:03\n\nMon personnage s'appelle Anouk, une voleuse.\n"
    "Force : 4\nAdresse : 3\nEsprit : 2\n\nBises,\nLéa",
    "saved mail": "From: lea@example.org\nContent-Transfer-Encoding: quoted-printable\n"
    "MIME-Version: 1.0\n\nAnouk\nForce 4, Adr=\nesse 3, Esprit=202",
    "fields side by side": "NOM : Anouk     JOUEUSE : Léa\nForce : 4    Adresse : 3    Esprit : 2",
    "fields run together": "Nom : Anouk Joueuse : Léa\nForce : 4 Adresse : 3 Esprit : 2",
    "dashes": "1. Anouk - Force 4 - Adresse 3 - Esprit 2",
    "brackets": "Anouk (Force 4, Adresse 3, Esprit 2)",
    "a sentence": "Anouk, voleuse : 4 en Force, 3 en Adresse et 2 en Esprit.",
    "figures first": "Anouk\n4 Force\n3 Adresse\n2 Esprit",
    "figures below": "Anouk\nForce\n4\nAdresse\n3\nEsprit\n2",
    "described": "Anouk\nForce 4 – elle porte un veau\nAdresse 3 – vive\nEsprit 2 – distraite",
    "titled": "# Fiche de personnage : Anouk\n## Identité\n- Âge : 23\n## Attributs\n"
    "- Force : 4\n- Adresse : 3\n- Esprit : 2",
    "tags and a picture": "# Anouk\n#augure #pj\n![[anouk.png|200]]\nForce 4, Adresse 3, Esprit 2",
    "YAML with a title": "campagne: Le gué\npersonnages:\n  - nom: Anouk\n"
    "    attributs: {Force: 4, Adresse: 3, Esprit: 2}",
}

# Anouk has Force 4, 3 rations and 2 torches.
SUPPLIED = {
    "under a word": "Anouk\nForce 4\n\nMusette\nRations : 3 jours\nTorches x2",
    "under a heading": "Nom : Anouk\n## Scores\nForce 4\n## Musette\n- Rations 3\n- Torches 2",
    "among attributes": "# Anouk\n## Attributs\nForce 4\nRations : 3 / 6\nTorches 2",
    "in a sentence": "Anouk\nForce 4\nj'ai pris 3 rations et 2 torches, si ça te va",
    "after a dash": "partie du 14/11\n\nAnouk (Léa) : Force 4, Torches 2 - 3 rations",
    "among things": "Anouk\nForce 4\nMatos : corde, 3 rations, 2x torches",
    "among bullets": "# Anouk\nForce 4\n## Équipement\n- Dague\n- 3 rations\n- 2 torches",
}

# Isaure has Duel 3, the trait Patiente +2, the tool Arc long +1, Avare -2 and 4 ardeur.
ARDEUR = {
    "arrows": "Isaure | Ardeur 4\nThèmes → Duel 3\nTraits → Patiente +2\nOutils → Arc long +1\n"
    "Faiblesses → Avare −2",
    "indented": "Isaure\nardeur 4\nthemes\n\tDuel 3\ntraits\n\tPatiente +2\noutils\n\tArc long +1\n"
    "faiblesses\n\tAvare -2",
    "sentences": "Isaure\nSes thèmes sont Duel 3\nTrait : Patiente 2\nOutil : Arc long 1\n"
    "Faiblesse : Avare 2\nIl lui reste 4 points d’ardeur.",
    "ardeur below": "# Isaure\nDuel 3\nTrait : Patiente 2\nOutil : Arc long 1\n"
    "Faiblesse : Avare 2\n## Ardeur\n4 points",
    "ardeur in passing": "Isaure\nDuel 3\nTrait : Patiente 2\nOutil : Arc long 1\n"
    "Faiblesse : Avare 2\net 4 en ardeur",
    "kinds in brackets": "Isaure\nDuel 3\nPatiente +2 (trait)\nArc long +1 (outil)\n"
    "Avare -2 (faiblesse)\nArdeur 4",
    "described": "# Isaure\nArdeur : 4\n## Thèmes (12 points) :\nDuel 3\n## Traits et serments\n"
    "- **Patiente** (2) : elle attend 3\n## Outils de chasse\nArc long, bonus +1\n"
    "## Faiblesses\nAvare, -2",
    "a list a column": "# Isaure\nArdeur 4\n\n| Thèmes | Traits | Outils | Faiblesses |\n"
    "|---|---|---|---|\n| Duel 3 | Patiente +2 | Arc long +1 | Avare -2 |",
    "a list a cell": "# Isaure\nArdeur 4\n\n| Thèmes Duel 3 | Traits Patiente +2 |\n|---|---|\n"
    "| Outils Arc long +1 | Faiblesses Avare -2 |",
    "a row a line": "# Isaure\nArdeur 4\n\n| Type | Nom | Valeur | Effet |\n|---|---|---|---|\n"
    "| Thème | Duel | 3 | |\n| Trait | Patiente | +2 | attend |\n| Outil | Arc long | 1 | |\n"
    "| Faiblesse | Avare | -2 | |",
    "YAML records": "- nom: Isaure\n  ardeur: {actuelle: 4, max: 6}\n"
    "  themes: {Combat: {Duel: 3}}\n"
    "  traits: [{nom: Patiente, valeur: 2}]\n  outils: {Arc long: {bonus: 1, effet: loin}}\n"
    "  faiblesses: [Avare -2]",
}

ARDEUR_CELLS = {
    "side by side": [
        ["Nom", "Isaure", "Ardeur", 4],
        ["Thèmes", "", "Traits", ""],
        ["Duel", 3, "Patiente", 2],
        ["Outils", "", "Faiblesses", ""],
        ["Arc long", 1, "Avare", -2],
    ],
    "lists of two widths": [
        ["Personnage :", "Isaure"],
        ["Ardeur :", 4],
        ["Thème", "Valeur", "Trait", "Valeur", "XP"],
        ["Duel", 3, "Patiente", 2, 1],
        ["Outil", "Valeur", "Faiblesse", "Valeur"],
        ["Arc long", 1, "Avare", -2],
    ],
    "labels on their own": [
        *(["Nom", "Isaure"], ["Ardeur", 4], ["Thèmes"], ["Duel", 3], ["Traits"], ["Patiente", 2]),
        *(["Outils"], ["Arc long", 1], ["Faiblesses"], ["Avare", -2]),
    ],
    "a column of kinds": [
        *(["Personnage", "Isaure"], ["Ardeur", 4], ["Catégorie", "Intitulé", "Valeur", "XP"]),
        *(["Thème", "Duel", 3, 1], ["Trait", "Patiente", 2], ["Outil", "Arc long", 1]),
        ["Faiblesse", "Avare", -2],
    ],
    "a column more": [
        ["Nom", "Isaure"],
        ["Ardeur", 4],
        ["Thèmes", "Valeur", "XP"],
        ["Duel", 3, 1],
        ["Traits", "Valeur", "XP"],
        ["Patiente", 2],
        ["Outils", "Valeur", "XP"],
        ["Arc long", 1, 2],
        ["Faiblesses", "Valeur", "XP"],
        ["Avare", -2],
    ],
}
