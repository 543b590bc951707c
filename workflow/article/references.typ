#import "style.typ": small

#heading(numbering: none)[References]

#small[
  Dyer, C., Kuncoro, A., Ballesteros, M. and Smith, N. A. (2016). Recurrent neural network grammars. _NAACL_.

  Hale, J. (2001). A probabilistic Earley parser as a psycholinguistic model. _NAACL_.

  Henderson, J. (2020). The unstoppable rise of computational linguistics in deep learning. _ACL_.

  Kim, Y., Dyer, C. and Rush, A. (2019). Compound probabilistic context-free grammars for grammar induction. _ACL_.

  Li, Y. and Risteski, A. (2021). The limitations of limited context for constituency parsing. _ACL_.

  Marcus, M., Santorini, B. and Marcinkiewicz, M. A. (1993). Building a large annotated corpus of English: the
  Penn Treebank. _Computational Linguistics_.

  Shen, Y., Lin, Z., Huang, C.-W. and Courville, A. (2018). Neural language modeling by jointly learning syntax
  and lexicon. _ICLR_.

  Shen, Y., Tan, S., Sordoni, A. and Courville, A. (2019). Ordered neurons: integrating tree structures into
  recurrent neural networks. _ICLR_.

  Data: the Keyaki Treebank (Butler et al. 2018), and the Universal Dependencies treebanks English EWT, Uyghur
  UDT, Welsh CCG and Latin CIRCSE, whose documentation names all their contributors.
]
