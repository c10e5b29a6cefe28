# Le phare éteint : quatre naufragés, une île, et personne pour rallumer la lampe.
système: 2d6
personnages:
  - nom: Anouk
    attributs: {Vigueur: 4, Adresse: 3, Astuce: 2, Aplomb: 3}
    notes: Harponneuse. Ne quitte jamais son ciré jaune.
  - nom: Célestin
    attributs: {Vigueur: 2, Adresse: 2, Astuce: 5, Aplomb: 3}
  - nom: Margot la Pie
    attributs: {Vigueur: 2, Adresse: 5, Astuce: 3, Aplomb: 2}
  - nom: Père Théodule
    attributs: {Vigueur: 3, Adresse: 2, Astuce: 3, Aplomb: 4}
